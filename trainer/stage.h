#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/config/config.h"
#include "cluster/devices/devices.h"
#include "models/architecture.h"
#include "shards/memory_plan.h"

namespace kgtrain {

// What a stage is built from. Building one reads its settings and nothing else: no file, no collective.
struct StageSetup {
  std::string name;
  ConfigSection config;          // stages.NAME
  std::filesystem::path data;    // Relative paths of data sets start here.
  std::filesystem::path output;  // The run's folder.
  std::uint64_t seed = 1;
  std::int64_t pieces = 0;                                   // Of each batch, in exact mode; else 0.
  std::vector<std::pair<std::string, std::string>> earlier;  // The name and task of each stage before it.

  std::filesystem::path folder() const { return output / name; }
  // The data file that a required key names.
  std::filesystem::path data_file(const std::string& key) const;
  // The `model` key: a folder within `data` if there is one, else a path or a name on the hub as written.
  std::string model(const std::string& fallback) const;
  // The folder of the nearest earlier stage of that task; empty if there is none.
  std::filesystem::path find_earlier(const std::string& task) const;
  // The same, but none is an InputError.
  std::filesystem::path require_earlier(const std::string& task) const;
};

// The runner's side of the step loop: saving, resuming, logging and stopping (trainer/loop/learner.h).
class StepLoop;

struct StageContext {
  Group& world;
  DeviceAndPrecision compute;
  LayoutSettings layout;
  StepLoop& loop;
};

struct ModelInput {
  std::string name;
  bool with_weights = true;
  bool on_hub = true;  // Else it is a folder.
  ModelKind kind = ModelKind::kSeq2Seq;
};

// What a stage's result depends on, besides its settings.
struct StageInputs {
  std::vector<std::filesystem::path> files;   // Data files or folders, compared by content.
  std::vector<std::filesystem::path> stages;  // Folders of earlier stages.
  std::vector<ModelInput> models;             // Folders are among the `files` too.

  // A folder, or else a name on the hub.
  void add_model(const std::string& model, bool with_weights, ModelKind kind = ModelKind::kSeq2Seq);
};

// What the runner must know of a stage that works in steps, and so can be stopped and resumed.
struct StepTraits {
  std::set<std::string>
      schedule_keys;  // Those that may change on a resume: they affect only the steps to come.
  std::set<std::string> layout_keys;  // Those that change only rounding, and so may change at any time.
  // Weights that step 1 starts from, or empty. They are no input, so they may be deleted afterwards.
  std::filesystem::path init_from;
  bool starts_from_stage = false;  // Step 1 takes an earlier stage's weights, not the model's published ones.
  bool has_frozen_weights = false;  // No checkpoint has them, so every job reads the published ones.
};

// A stage's batch, as far as its settings tell.
struct BatchShape {
  std::int64_t examples = 0;
  // In the task's usual data. 0 for a model so small that no batch would keep a GPU busy.
  double tokens_per_example = 0;
  std::int64_t micro_batch_tokens = 0;
};

class Stage {
 public:
  virtual ~Stage() = default;

  virtual StageInputs inputs() const = 0;
  // Empty for a stage that has no steps.
  virtual std::optional<StepTraits> step_traits() const { return std::nullopt; }
  // Reads the data files only to throw for a broken one, before any stage runs. On one rank.
  virtual void check_files() const {}
  // What a large model takes, found without its weights or any earlier stage's result. Collective.
  virtual std::optional<Footprint> footprint(Group& /*world*/, const DeviceAndPrecision& /*compute*/) const {
    return std::nullopt;
  }
  // For a stage that divides its batches among the ranks by example.
  virtual std::optional<BatchShape> batch_shape() const { return std::nullopt; }
  // Runs on every rank and writes to the stage's folder, which exists. Returns the counts and scores of
  // result.json; rank 0's are kept.
  virtual nlohmann::json run(StageContext& context) = 0;
};

}  // namespace kgtrain
