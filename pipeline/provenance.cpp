#include "pipeline/provenance.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "models/stage_result.h"
#include "shards/checkpoint/checkpoints.h"
#include "trainer/loop/training_loop.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNamesAnInput = "(a path)";

// A folder's hash covers the names and contents of all that is in it and not hidden.
std::string hash_of_content(const fs::path& path) {
  if (!fs::is_directory(path)) return hash_of_file(path);
  std::set<fs::path> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (!hidden && (entry.is_directory() || entry.is_regular_file())) entries.insert(entry.path());
  }
  std::string listing;
  for (const fs::path& entry : entries)
    listing += fmt::format("{}/{}/", entry.filename().string(), hash_of_content(entry));
  return hash_of_bytes(listing);
}

std::string hash_of_input(const fs::path& path, const std::string& reader) {
  if (!fs::exists(path)) {
    throw InputError({{path},
                      fmt::format("the stage '{}' reads this, but it does not exist", reader),
                      "check `data` and the stage's paths"});
  }
  if (!fs::is_directory(path) && !fs::is_regular_file(path)) {
    throw InputError(
        {{path}, "an input is read more than once, so it cannot be a pipe", "save it to a file"});
  }
  return hash_of_content(path);
}

Provenance parse_provenance(const std::string& text, const char* pointer, const fs::path& file) try {
  return nlohmann::json::parse(text).at(nlohmann::json::json_pointer(pointer));
} catch (const nlohmann::json::exception&) {
  throw InputError({{file}, "it does not say what the stage was made from", "remove it, or use --redo"});
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Provenance::Input, path, hash)

void to_json(nlohmann::json& json, const Provenance& provenance) {
  json = {{"settings", provenance.settings}, {"inputs", provenance.inputs}};
  if (!provenance.commits.empty()) json["commits"] = provenance.commits;
}

void from_json(const nlohmann::json& json, Provenance& provenance) {
  json.at("settings").get_to(provenance.settings);
  json.at("inputs").get_to(provenance.inputs);
  if (json.contains("commits")) json["commits"].get_to(provenance.commits);
}

fs::path folder_key(const fs::path& folder) {
  std::error_code unresolved;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(folder), unresolved);
  return (unresolved ? fs::absolute(folder).lexically_normal() : resolved) / "";
}

std::string Provenance::fingerprint() const { return fingerprint_of(*this); }

Provenance provenance_of(const ConfiguredStage& stage, const std::map<fs::path, std::string>& earlier) {
  const StageSetup& setup = stage.setup;
  Provenance provenance{.settings = setup.config.resolved_values()};
  const StepTraits traits = stage.stage->step_traits().value_or(StepTraits{});
  for (const std::string& key : traits.layout_keys) provenance.settings.erase(key);

  StageInputs inputs = stage.stage->inputs();
  inputs.files.insert(inputs.files.end(), inputs.stages.begin(), inputs.stages.end());
  for (const fs::path& path : inputs.files) {
    const auto known = earlier.find(folder_key(path));
    provenance.inputs.push_back(
        {path, known != earlier.end() ? known->second : hash_of_input(path, setup.name)});
    for (auto& [key, value] : provenance.settings) {
      if (path == value || path == setup.data / value) value = kNamesAnInput;
    }
  }
  provenance.settings["seed"] = std::to_string(setup.seed);
  if (setup.pieces > 0 && stage.stage->step_traits())
    provenance.settings[kExactSetting] = fmt::format("true (pieces: {})", setup.pieces);
  // As it will be read back: JSON cannot hold a path that is not UTF-8.
  return nlohmann::json::parse(
      nlohmann::json(provenance).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::optional<Provenance> provenance_of_result(const fs::path& stage) {
  const fs::path path = result_path(stage);
  if (!fs::exists(path)) return std::nullopt;
  return parse_provenance(read_result(stage).dump(), "/provenance", path);
}

std::optional<Provenance> provenance_of_checkpoints(const fs::path& stage) {
  for (const std::int64_t step : checkpoint_steps(stage)) {
    const fs::path path = checkpoint_path(stage, step);
    try {
      Attributes attributes = TensorFileReader(path).attributes();
      return parse_provenance(attributes[kProvenanceAttribute], "", path);
    } catch (const DamagedFile&) {
      continue;  // The step loop reports it.
    }
  }
  return std::nullopt;
}

std::vector<Difference> differences(const Provenance& before, const Provenance& now,
                                    const std::set<std::string>& schedule_keys) {
  std::map<std::string, std::pair<std::optional<std::string>, std::optional<std::string>>> values;
  for (const auto& [key, value] : before.settings) values[key].first = value;
  for (const auto& [key, value] : now.settings) values[key].second = value;
  std::vector<Difference> found;
  for (const auto& [key, pair] : values) {
    if (pair.first == pair.second) continue;
    found.push_back({fmt::format("{} was {} and is now {}", key, pair.first.value_or("unset"),
                                 pair.second.value_or("unset")),
                     schedule_keys.contains(key)});
  }
  if (before.inputs.size() != now.inputs.size()) {
    found.push_back(
        {fmt::format("it read {} inputs and now reads {}", before.inputs.size(), now.inputs.size())});
    return found;
  }
  for (std::size_t index = 0; index < now.inputs.size(); ++index) {
    const Provenance::Input& old_input = before.inputs[index];
    const Provenance::Input& input = now.inputs[index];
    if (old_input.hash == input.hash) continue;
    found.push_back({old_input.path == input.path ? fmt::format("its input {} has changed", input.path)
                                                  : fmt::format("its input {} differs from {}, which it read",
                                                                input.path, old_input.path)});
  }
  return found;
}

}  // namespace kgtrain
