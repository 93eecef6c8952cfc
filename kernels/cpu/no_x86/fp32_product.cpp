#include "kernels/cpu/fp32_product.h"

#include <stdexcept>

namespace kgtrain::cpu {

bool has_own_fp32_product() { return false; }

void fp32_product(const Matrix<float>& /*out*/, const Matrix<const float>& /*left*/,
                  const Matrix<const float>& /*right*/, bool /*accumulate*/) {
  throw std::logic_error("fp32_product needs AVX2");
}

}  // namespace kgtrain::cpu
