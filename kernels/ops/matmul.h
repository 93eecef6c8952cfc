#pragma once

#include "kernels/tensor.h"

// Matmuls of `left` [rows, inner] and `right` [inner, columns], giving [rows, columns]. They are of one type,
// fp32 or bf16, either of which may be a transposed view. Sums are kept in fp32, or on some CPUs in fixed
// point (cpu/x86/fixed_point.h). Nothing here is recorded for backward.
namespace kgtrain {

// left * right (+ bias [columns]), in the operands' type.
Tensor matmul(const Tensor& left, const Tensor& right, const Tensor& bias = {});

Tensor matmul_to_fp32(const Tensor& left, const Tensor& right);

// Takes and returns [vocabulary, width]. On a GPU, rows of zeros are added up to a multiple of 64: cuBLAS
// uses its fast kernels only if the rows of the logits are aligned, which BART's 50,265 tokens would prevent.
Tensor with_aligned_rows(const Tensor& matrix);

// total += left * right, where `total` is fp32 [rows, columns]. On a GPU it may lack the last rows of `left`,
// which are padding.
void add_matmul(const Tensor& total, const Tensor& left, const Tensor& right);

}  // namespace kgtrain
