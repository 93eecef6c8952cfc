#include "kernels/optim/adamw.h"

#include <ATen/ops/_fused_adamw.h>

#include <cmath>
#include <numeric>

#include "kernels/cpu/adamw.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

void update_plainly(const AdamWSlice& slice, const AdamWRange& range, const Tensor& divisor) {
  const auto cut = [&](const Tensor& flat) { return flat.narrow(0, range.begin, range.length); };
  const AdamWRule& rule = range.rule;
  const Tensor step = divisor.new_full({}, rule.step);
  const Tensor skip = divisor.isfinite().logical_not().to(at::kFloat);
  at::_fused_adamw_({cut(slice.weights)}, {cut(slice.gradients)}, {cut(slice.exp_avg)},
                    {cut(slice.exp_avg_sq)}, {}, {step}, rule.learning_rate, rule.beta1, rule.beta2,
                    rule.weight_decay, rule.epsilon,
                    /*amsgrad=*/false, /*maximize=*/false, divisor, skip);
  if (slice.bf16_copy.defined()) cut(slice.bf16_copy).copy_(cut(slice.weights));
}

Tensor sum_squares_on_cuda(at::TensorList arrays) {
  std::vector<std::int64_t> counts;
  for (const Tensor& values : arrays)
    counts.push_back((values.numel() + cuda::kSquaresTogether - 1) / cuda::kSquaresTogether);
  const Tensor sums = empty_fp32({std::reduce(counts.begin(), counts.end())}, arrays.front());
  const Tensors parts = sums.split_with_sizes(counts);
  for (std::size_t i = 0; i < arrays.size(); ++i)
    cuda::sum_squares(array_of<float>(parts[i]), rows_of(arrays[i]));
  return sums.sum(at::kDouble);
}

}  // namespace

void adamw_update(const AdamWSlice& slice, std::span<const AdamWRange> ranges, const Tensor& divisor) {
  if (!use_tuned_kernels()) {
    for (const AdamWRange& range : ranges) update_plainly(slice, range, divisor);
    return;
  }
  const AdamWArrays arrays{.weights = array_of<float>(slice.weights),
                           .gradients = array_of<float>(slice.gradients),
                           .exp_avg = array_of<float>(slice.exp_avg),
                           .exp_avg_sq = array_of<float>(slice.exp_avg_sq),
                           .bf16_copy = array_of<std::uint16_t>(slice.bf16_copy)};
  if (divisor.is_cuda()) return cuda::adamw_update(arrays, ranges, divisor.data_ptr<float>());
  const auto clipping = divisor.item<float>();
  if (!std::isfinite(clipping)) return;
  for (const AdamWRange& range : ranges) cpu::adamw_update(arrays, range, 1 / clipping);
}

Tensor sum_of_squares(at::TensorList arrays) {
  if (use_cuda_kernels(arrays.front())) return sum_squares_on_cuda(arrays);
  Tensor total = arrays.front().new_zeros({}, at::kDouble);
  for (const Tensor& values : arrays) {
    if (use_tuned_kernels()) {
      total.add_(cpu::sum_of_squares(values.data_ptr<float>(), values.numel()));
    } else {
      total.add_(values.dot(values).to(at::kDouble));
    }
  }
  return total;
}

}  // namespace kgtrain
