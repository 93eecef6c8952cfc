#pragma once

#include "kernels/optim/adamw_rule.h"
#include "kernels/tensor.h"

namespace kgtrain {

// Each is [elements]; all fp32 but the copy.
struct AdamWSlice {
  Tensor weights;
  Tensor gradients;
  Tensor exp_avg;
  Tensor exp_avg_sq;
  Tensor bf16_copy;  // Optional: receives the new weights.
};

// One AdamW update of the slice's `ranges`, on the gradients divided by the fp32 scalar `divisor` (clipping).
// If that is not finite, nothing changes. The gradients may be overwritten. The host does not wait for a GPU.
void adamw_update(const AdamWSlice& slice, std::span<const AdamWRange> ranges, const Tensor& divisor);

// Takes one or more fp32 [elements] and returns an fp64 scalar.
Tensor sum_of_squares(at::TensorList arrays);

}  // namespace kgtrain
