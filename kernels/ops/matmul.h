#pragma once

#include "kernels/tensor.h"

// Matmuls of `left` [rows, inner] and `right` [inner, columns], giving [rows, columns]. They are of one type,
// fp32 or bf16, either of which may be a transposed view. Sums are kept in fp32, or on some CPUs in fixed
// point (cpu/x86/fixed_point.h). Nothing here is recorded for backward.
namespace kgtrain {

namespace cpu {
class PackedOperand;
}

// left * right (+ bias [columns]), in the operands' type. With `kept`, the CPU packs `right` only once.
Tensor matmul(const Tensor& left, const Tensor& right, const Tensor& bias = {},
              cpu::PackedOperand* kept = nullptr);

Tensor matmul_to_fp32(const Tensor& left, const Tensor& right, cpu::PackedOperand* kept = nullptr);

// The same into `out`, for the CPU's tuned kernels alone. The inner dimension is not empty.
void write_matmul(const Tensor& out, const Tensor& left, const Tensor& right);

// Whether a row of the result has the same bits whatever the other rows of `left` are.
bool matmul_rows_are_independent(const at::TensorOptions& operands);

// total += left * right in place, where `total` [rows, columns] is in fp32 or in the operands' type.
void add_matmul(const Tensor& total, const Tensor& left, const Tensor& right);

}  // namespace kgtrain
