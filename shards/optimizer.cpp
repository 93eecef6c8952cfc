#include "shards/optimizer.h"

#include "cluster/activity.h"
#include "kernels/exact.h"
#include "kernels/optim/adamw.h"
#include "shards/exact_sums.h"

namespace kgtrain {

Optimizer::Optimizer(ParameterStore& store, const OptimizerSettings& settings)
    : store_(store), settings_(settings) {
  for (const Shard& shard : store.shards()) {
    std::vector<ParameterRange>& ranges = ranges_.emplace_back();
    exp_avg_.push_back(shard.weights.new_zeros(shard.weights.sizes()));
    exp_avg_sq_.push_back(shard.weights.new_zeros(shard.weights.sizes()));
    for (const Shard::Overlap& overlap : shard.overlaps()) {
      if (overlap.length == 0) continue;
      const ParameterRange next{overlap.in_shard, overlap.length, overlap.parameter->shape.size() > 1,
                                overlap.parameter->added};
      ParameterRange* last = ranges.empty() ? nullptr : &ranges.back();
      // The padding between parameters is zero, and stays so.
      if (last != nullptr && last->decays == next.decays && last->added == next.added) {
        last->length = next.begin + next.length - last->begin;
      } else {
        ranges.push_back(next);
      }
    }
  }
}

Tensor Optimizer::gradient_norm() {
  Tensors gradients;
  for (const Shard& shard : store_.shards()) gradients.push_back(shard.gradients);
  if (is_exact()) {
    for (Tensor& slice : gradients) slice = slice.view({-1, kSliceUnit});
    return exact_sum_of_squares(store_.shard_group(), gradients).sqrt().to(at::kFloat);
  }
  const Tensor squares = sum_of_squares(gradients).view({1});
  store_.shard_group().all_sum(squares);
  return squares.sqrt().to(at::kFloat).squeeze();
}

Tensor Optimizer::update(std::int64_t step, double learning_rate, const Tensor& loss) {
  const Activity activity("optimizer", Activity::Kind::kOptimizer);
  Tensor norm = gradient_norm();
  // Zero, or NaN if either is not finite: the decision to skip stays on the device.
  const Tensor poison = loss.add(norm).mul(0);
  const Tensor divisor = settings_.clip_norm > 0
                             ? norm.add(1e-6).div(settings_.clip_norm).clamp_min(1).add(poison)
                             : poison.add(1);
  store_.update_shards([&](const Shard& shard, std::size_t index) {
    std::vector<AdamWRange> ranges;
    for (const ParameterRange& range : ranges_[index]) {
      AdamWRule rule = settings_.rule;
      rule.step = step;
      rule.learning_rate = learning_rate * (range.added ? settings_.added_rate_multiple : 1);
      if (!range.decays) rule.weight_decay = 0;
      ranges.push_back({range.begin, range.length, rule});
    }
    adamw_update({shard.weights, shard.gradients, exp_avg_[index], exp_avg_sq_[index], shard.bf16_copy},
                 ranges, divisor);
  });
  return norm;
}

std::vector<LogicalTensor> Optimizer::describe_moments() const {
  std::vector<LogicalTensor> tensors = store_.describe("optimizer/", "/exp_avg", exp_avg_);
  std::ranges::move(store_.describe("optimizer/", "/exp_avg_sq", exp_avg_sq_), std::back_inserter(tensors));
  return tensors;
}

}  // namespace kgtrain
