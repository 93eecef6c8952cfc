#pragma once

#include "kernels/tensor.h"

// Products of two matrices of one type, fp32 or bf16, either of which may be a transposed view. Sums are
// kept in fp32, or on some CPUs in fixed point (cpu/x86/fixed_point.h). Nothing here is recorded for
// backward.
namespace kgtrain {

// left * right (+ bias, a row), in the operands' type.
Tensor multiply(const Tensor& left, const Tensor& right, const Tensor& bias = {});

Tensor multiply_to_fp32(const Tensor& left, const Tensor& right);

// total += left * right, where `total` is fp32.
void add_product(const Tensor& total, const Tensor& left, const Tensor& right);

}  // namespace kgtrain
