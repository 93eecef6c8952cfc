#pragma once

#include "kernels/cpu/matmul/bf16_matmul.h"

// out [rows, columns] = left [rows, inner] * right [inner, columns], or with `accumulate` +=, on all threads.
// No size is zero.
namespace kgtrain::cpu {

void matmul(const Matrix<float>& out, const Matrix<const float>& left, const RightOperand<float>& right,
            bool accumulate);

// kOneDnn needs cpu_has_bf16(). `bias` is [columns], or null.
void matmul(const Matrix<float>& out, const Bf16Matrix& left, const Bf16Right& right, bool accumulate,
            Bf16Engine engine);
void matmul(const Matrix<std::uint16_t>& out, const Bf16Matrix& left, const Bf16Right& right,
            const std::uint16_t* bias, Bf16Engine engine);

}  // namespace kgtrain::cpu
