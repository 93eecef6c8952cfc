#pragma once

#include "kernels/cpu/matrix.h"

namespace kgtrain::cpu {

// Whether the function below can run, and beats oneDNN: on AVX2 without AVX-512.
bool has_own_fp32_matmul();

// out = left * right, or with `accumulate` out += left * right, on the calling thread. The inner dimension is
// not empty.
void fp32_product(const Matrix<float>& out, const Matrix<const float>& left, const Matrix<const float>& right,
                  bool accumulate);

}  // namespace kgtrain::cpu
