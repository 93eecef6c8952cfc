#include "kernels/cpu/matmul/bf16_matmul.h"

#include <stdexcept>

namespace kgtrain::cpu {

void bf16_product(const Matrix<std::uint16_t>& /*out*/, const Bf16Matrix& /*left*/,
                  const Bf16Matrix& /*right*/, const std::uint16_t* /*bias*/, Bf16Engine /*engine*/) {
  throw std::logic_error("bf16_product needs x86");
}

void bf16_product(const Matrix<float>& /*out*/, const Bf16Matrix& /*left*/, const Bf16Matrix& /*right*/,
                  bool /*accumulate*/, Bf16Engine /*engine*/) {
  throw std::logic_error("bf16_product needs x86");
}

}  // namespace kgtrain::cpu
