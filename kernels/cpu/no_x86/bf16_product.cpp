#include "kernels/cpu/bf16_product.h"

#include <stdexcept>

namespace kgtrain::cpu {

bool has_own_bf16_product() { return false; }

void bf16_product(const Matrix<std::uint16_t>& /*out*/, const Bf16Matrix& /*left*/,
                  const Bf16Matrix& /*right*/, const std::uint16_t* /*bias*/) {
  throw std::logic_error("bf16_product needs AVX-512");
}

void bf16_product(const Matrix<float>& /*out*/, const Bf16Matrix& /*left*/, const Bf16Matrix& /*right*/,
                  bool /*accumulate*/) {
  throw std::logic_error("bf16_product needs AVX-512");
}

}  // namespace kgtrain::cpu
