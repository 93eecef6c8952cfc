#pragma once

#include "kernels/cpu/matrix.h"

namespace kgtrain::cpu {

// Whether the function below can run, and beats oneDNN: on AVX2 without AVX-512.
bool has_own_fp32_matmul();

// out [rows, columns] = left [rows, inner] * right [inner, columns], or with `accumulate` +=, on the calling
// thread. The inner dimension is not empty.
void fp32_matmul(const Matrix<float>& out, const Matrix<const float>& left, const RightOperand<float>& right,
                 bool accumulate);

}  // namespace kgtrain::cpu
