#pragma once

#include "kernels/tensor.h"

// A sum of squares that has no order. Each row's own sum is added, as an integer, to the bin of its exponent.
// So bins may be added over arrays and ranks in any way, and always give the same total.
namespace kgtrain {

// Takes one or more contiguous fp32 [rows, width] and returns int64 [256].
Tensor square_bins(at::TensorList tables);

// An fp64 scalar. If a square was not finite, so is its root in fp32.
Tensor total_of_bins(const Tensor& bins);

}  // namespace kgtrain
