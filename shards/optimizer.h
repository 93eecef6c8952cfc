#pragma once

#include <vector>

#include "kernels/optim/adamw_rule.h"
#include "shards/parameter_store.h"

namespace kgtrain {

struct OptimizerSettings {
  AdamWRule rule;                  // Its rate and step are set at each update. Vectors get no decay.
  double clip_norm = 1;            // 0 for no clipping.
  double added_rate_multiple = 1;  // For parameters that the published model lacks.
};

// AdamW over a store's shards.
class Optimizer {
 public:
  Optimizer(ParameterStore& store, const OptimizerSettings& settings);

  // Applies the finished gradients and publishes the weights, unless their norm or `loss` is not finite.
  // Returns that norm, before clipping, as an fp32 scalar. Collective.
  Tensor update(std::int64_t step, double learning_rate, const Tensor& loss);

  std::vector<LogicalTensor> describe_moments() const;

 private:
  // Consecutive elements of a shard that share their settings.
  struct ParameterRange {
    std::int64_t begin;
    std::int64_t length;
    bool decays;
    bool added;
  };

  Tensor gradient_norm();

  ParameterStore& store_;
  OptimizerSettings settings_;
  Tensors exp_avg_;
  Tensors exp_avg_sq_;
  std::vector<std::vector<ParameterRange>> ranges_;  // By shard.
};

}  // namespace kgtrain
