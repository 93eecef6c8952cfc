#include "kernels/optim/adamw.h"

#include <ATen/ops/_fused_adamw.h>

#include <cmath>

#include "kernels/cpu/adamw.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

void update_plainly(const AdamWSlice& slice, const AdamWRule& rule, const Tensor& divisor) {
  const Tensor step = divisor.new_full({}, rule.step);
  const Tensor skip = divisor.isfinite().logical_not().to(at::kFloat);
  at::_fused_adamw_({slice.weights}, {slice.gradients}, {slice.exp_avg}, {slice.exp_avg_sq}, {}, {step},
                    rule.learning_rate, rule.beta1, rule.beta2, rule.weight_decay, rule.epsilon,
                    /*amsgrad=*/false, /*maximize=*/false, divisor, skip);
  if (slice.bf16_copy.defined()) slice.bf16_copy.copy_(slice.weights);
}

}  // namespace

void adamw_update(const AdamWSlice& slice, const AdamWRule& rule, const Tensor& divisor) {
  if (!use_tuned_kernels(slice.weights)) return update_plainly(slice, rule, divisor);
  const auto clipping = divisor.item<float>();
  if (!std::isfinite(clipping)) return;
  cpu::adamw_update({.count = slice.weights.numel(),
                     .weights = slice.weights.data_ptr<float>(),
                     .gradients = slice.gradients.data_ptr<float>(),
                     .exp_avg = slice.exp_avg.data_ptr<float>(),
                     .exp_avg_sq = slice.exp_avg_sq.data_ptr<float>(),
                     .bf16_copy = static_cast<std::uint16_t*>(rows_of(slice.bf16_copy).data)},
                    rule, 1 / clipping);
}

Tensor sum_of_squares(const Tensor& values) {
  if (!use_tuned_kernels(values)) return values.dot(values).to(at::kDouble);
  return empty_tensor({}, at::kDouble).fill_(cpu::sum_of_squares(values.data_ptr<float>(), values.numel()));
}

}  // namespace kgtrain
