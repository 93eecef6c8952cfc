#include "pipeline/data/substitutes.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "pipeline/data/data_sets.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> list_at(const ConfigSection& section, const std::string& dotted_key) {
  const std::size_t dot = dotted_key.find('.');
  if (dot == std::string::npos) return section.texts(dotted_key, {});
  return list_at(section.section(dotted_key.substr(0, dot)), dotted_key.substr(dot + 1));
}

}  // namespace

Substitutes::Substitutes(fs::path data, const std::vector<fs::path>& inputs) : data_(std::move(data)) {
  for (const fs::path& input : inputs) {
    const std::vector<OfficialFile> found = official_files(data_, input);
    if (fs::exists(input) || found.size() != 1 || !fs::exists(found.front().path)) continue;
    const auto& [set, source, path, derivation] = found.front();
    // Aligned files go together: if one is missing, none is read.
    const std::vector<std::string> names =
        derivation != nullptr ? derivation->files : std::vector{input.filename().string()};
    const auto path_of = [&](const std::string& name) {
      return (path.parent_path() / name).lexically_normal();
    };
    if (std::ranges::count(inputs, path_of(names.front()), &fs::path::lexically_normal) == 0) continue;
    if (replacements_.contains(path_of(names.front()))) continue;
    for (const std::string& name : names)
      replacements_[path_of(name)] =
          name == names.front() ? set->folder + "/" + path.filename().string() : "";
    notes_.push_back(
        fmt::format("{} is not there, so the run reads {}, which {}", input.string(), path.string(),
                    derivation != nullptr ? derivation->difference : "is the same, not gzipped"));
  }
}

const std::string* Substitutes::replacement(const std::string& value) const {
  const auto found = replacements_.find((data_ / value).lexically_normal());
  return found == replacements_.end() ? nullptr : &found->second;
}

std::vector<std::string> Substitutes::overrides(const ConfigSection& root) const {
  std::vector<std::string> settings;
  for (const auto& [key, value] : root.resolved_values()) {
    if (const std::string* path = replacement(value)) {
      settings.push_back(key + "=" + (path->empty() ? "null" : *path));
    } else if (value.starts_with('[')) {
      const std::vector<std::string> written = list_at(root, key);
      std::vector<std::string> list;
      for (const std::string& item : written) {
        const std::string* other = replacement(item);
        if (other == nullptr || !other->empty()) list.push_back(other != nullptr ? *other : item);
      }
      if (list != written) settings.push_back(key + "=" + nlohmann::json(list).dump());
    }
  }
  return settings;
}

}  // namespace kgtrain
