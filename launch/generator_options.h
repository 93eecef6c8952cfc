#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "cluster/collectives/group.h"
#include "inference/generation_request.h"

namespace kgtrain {

class Generator;

// What `generate`, `describe` and `serve` share: a model, how to run it, and its search.
struct GeneratorOptions {
  std::filesystem::path model;  // A stage's folder, or an export.
  std::string base;             // Where the base model of a stage with LoRA now is.
  std::string device = "auto";
  std::string precision = "auto";
  std::string sharding = "none";  // Or "parameters", for a model that does not fit one device.
  std::optional<bool> exact;      // Empty for as in training.
  std::int64_t max_tokens = 0;    // 0 for the usual limit.
  GenerationRequest search;       // Apart from its `max_tokens`.

  StageManifest manifest() const;
  // Its messages name flags. What the model cannot do is an InputError, before any weights load.
  GenerationRequest checked_request() const;
  // Collective.
  std::unique_ptr<Generator> load(Group& world) const;
};

}  // namespace kgtrain
