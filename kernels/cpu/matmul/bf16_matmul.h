#pragma once

#include <cstdint>

#include "kernels/cpu/matrix.h"

namespace kgtrain::cpu {

// bf16 matrices as their bits.
using Bf16Matrix = Matrix<const std::uint16_t>;
using Bf16Right = RightOperand<std::uint16_t>;

// Which kernel runs a bf16 matmul. All but kOneDnn are our own. On x86, kAvx512Bf16 needs cpu_has_bf16(), and
// kFixedPoint cpu_has_vnni().
enum class Bf16Engine { kAvx512Bf16, kFixedPoint, kAvx2FixedPoint, kOneDnn };

// out [rows, columns] = left [rows, inner] * right [inner, columns] (+ bias [columns]), on the calling
// thread, with one of our engines. The inner dimension is not empty.
void bf16_matmul(const Matrix<std::uint16_t>& out, const Bf16Matrix& left, const Bf16Right& right,
                 const std::uint16_t* bias, Bf16Engine engine);
// out = left * right, or with `accumulate` out += left * right.
void bf16_matmul(const Matrix<float>& out, const Bf16Matrix& left, const Bf16Right& right, bool accumulate,
                 Bf16Engine engine);

}  // namespace kgtrain::cpu
