#include "shards/optimizer.h"

#include "cluster/activity.h"
#include "kernels/optim/adamw.h"

namespace kgtrain {

Optimizer::Optimizer(ParameterStore& store, const OptimizerSettings& settings)
    : store_(store), settings_(settings) {
  for (const Shard& shard : store.shards()) {
    const std::size_t index = exp_avg_.size();
    exp_avg_.push_back(shard.weights.new_zeros(shard.weights.sizes()));
    exp_avg_sq_.push_back(shard.weights.new_zeros(shard.weights.sizes()));
    for (const Shard::Overlap& overlap : shard.overlaps()) {
      if (overlap.length == 0) continue;
      const ParameterRange next{index, overlap.in_shard, overlap.length, overlap.parameter->shape.size() > 1,
                                overlap.parameter->added};
      ParameterRange* last = ranges_.empty() ? nullptr : &ranges_.back();
      // The padding between parameters is zero, and stays so.
      if (last != nullptr && last->shard == index && last->decays == next.decays &&
          last->added == next.added) {
        last->length = next.begin + next.length - last->begin;
      } else {
        ranges_.push_back(next);
      }
    }
  }
}

Tensor Optimizer::gradient_norm() {
  const Tensor squares = exp_avg_.front().new_zeros({1}, at::kDouble);
  for (const Shard& shard : store_.shards()) squares.add_(sum_of_squares(shard.gradients));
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
  for (const ParameterRange& range : ranges_) {
    const Shard& shard = store_.shards()[range.shard];
    const auto cut = [&](const Tensor& flat) {
      return flat.defined() ? flat.narrow(0, range.begin, range.length) : flat;
    };
    AdamWRule rule = settings_.rule;
    rule.step = step;
    rule.learning_rate = learning_rate * (range.added ? settings_.added_rate_multiple : 1);
    if (!range.decays) rule.weight_decay = 0;
    adamw_update({cut(shard.weights), cut(shard.gradients), cut(exp_avg_[range.shard]),
                  cut(exp_avg_sq_[range.shard]), cut(shard.bf16_copy)},
                 rule, divisor);
  }
  store_.publish(/*copy=*/false);
  return norm;
}

std::vector<LogicalTensor> Optimizer::describe_moments() const {
  std::vector<LogicalTensor> tensors = store_.describe("optimizer/", "/exp_avg", exp_avg_);
  std::ranges::move(store_.describe("optimizer/", "/exp_avg_sq", exp_avg_sq_), std::back_inserter(tensors));
  return tensors;
}

}  // namespace kgtrain
