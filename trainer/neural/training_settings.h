#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/config/config.h"
#include "kernels/low_rank.h"
#include "shards/optimizer.h"
#include "trainer/stage.h"

namespace kgtrain {

// The keys that every neural stage has; docs/training.md explains them.
struct TrainingSettings {
  enum class Decay { kLinear, kCosine, kNone };

  std::optional<std::int64_t> steps;  // Overrides `epochs`.
  std::int64_t epochs = 1;
  std::int64_t batch_size = 64;
  std::int64_t micro_batch_tokens = 4096;
  std::int64_t pieces = 0;  // Above 0, in exact mode, these are a batch's micro-batches, however long.
  bool recompute = false;

  double learning_rate = 1e-5;
  double warmup = 0;  // Steps or, below 1, a share of all steps.
  Decay decay = Decay::kNone;
  double label_smoothing = 0;
  OptimizerSettings optimizer;

  std::optional<std::int64_t> evaluate_every;  // Default: each epoch.
  std::optional<std::int64_t> patience;
  std::filesystem::path init_from;

  StepTraits step_traits() const;
  // In a full micro-batch, with examples of this mean and greatest length.
  std::int64_t tokens_at_once(double mean_tokens, std::int64_t most_tokens) const;
  // The rate of step `step`, counted from 1, of `total`.
  double rate_at(std::int64_t step, std::int64_t total) const;
};

TrainingSettings read_training_settings(const StageSetup& setup, const TrainingSettings& defaults);

// The stage's `lora` section, if it has one.
std::optional<LowRank> read_lora(const ConfigSection& config);

}  // namespace kgtrain
