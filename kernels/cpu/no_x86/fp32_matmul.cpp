#include "kernels/cpu/matmul/fp32_matmul.h"

#include <stdexcept>

namespace kgtrain::cpu {

bool has_own_fp32_matmul() { return false; }

void fp32_matmul(const Matrix<float>& /*out*/, const Matrix<const float>& /*left*/,
                 const RightOperand<float>& /*right*/, bool /*accumulate*/) {
  throw std::logic_error("fp32_matmul needs AVX2");
}

}  // namespace kgtrain::cpu
