#pragma once

#include <cstdint>

#include "kernels/cpu/matrix.h"

namespace kgtrain::cpu {

// bf16 matrices as their bits.
using Bf16Matrix = Matrix<const std::uint16_t>;

// Whether the functions below can run, and beat oneDNN: on AVX-512 with bf16 but without AMX.
bool has_own_bf16_product();

// out = left * right (+ bias, a row), on the calling thread. The inner dimension is not empty.
void bf16_product(const Matrix<std::uint16_t>& out, const Bf16Matrix& left, const Bf16Matrix& right,
                  const std::uint16_t* bias);
// out = left * right, or with `accumulate` out += left * right.
void bf16_product(const Matrix<float>& out, const Bf16Matrix& left, const Bf16Matrix& right, bool accumulate);

}  // namespace kgtrain::cpu
