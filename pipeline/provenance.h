#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/run_config.h"

namespace kgtrain {

// Among the settings of a stage that works in steps, in exact mode.
constexpr const char* kExactSetting = "exact";

// All that a stage's result depends on. Its result.json and checkpoints carry a copy.
struct Provenance {
  struct Input {
    std::string path;  // For messages only: a moved input is the same input.
    std::string hash;
  };

  std::map<std::string, std::string> settings;  // With the seed; without layout keys and the inputs' paths.
  std::vector<Input> inputs;
  // Of each model on the hub, by the name that `settings` has. Version 0.1 recorded none.
  std::map<std::string, std::string> commits;

  std::string fingerprint() const;
};

void to_json(nlohmann::json& json, const Provenance& provenance);
void from_json(const nlohmann::json& json, Provenance& provenance);

// One spelling for all paths of a folder, whether it exists or not.
std::filesystem::path folder_key(const std::filesystem::path& folder);

// `earlier` has the fingerprints of the run's earlier stages, by folder_key. Other inputs are read, and a
// missing one is an InputError.
Provenance provenance_of(const ConfiguredStage& stage,
                         const std::map<std::filesystem::path, std::string>& earlier);

// From a stage's result.json; empty while it has none.
std::optional<Provenance> provenance_of_result(const std::filesystem::path& stage);
// From its newest checkpoint that opens; empty if none does.
std::optional<Provenance> provenance_of_checkpoints(const std::filesystem::path& stage);

struct Difference {
  std::string text;        // "steps was 10 and is now 20"
  bool resumable = false;  // Training may continue in spite of it.
};
std::vector<Difference> differences(const Provenance& before, const Provenance& now,
                                    const std::set<std::string>& schedule_keys);

}  // namespace kgtrain
