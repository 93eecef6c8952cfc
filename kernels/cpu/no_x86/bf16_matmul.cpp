#include "kernels/cpu/matmul/bf16_matmul.h"

#include <stdexcept>

namespace kgtrain::cpu {

void bf16_matmul(const Matrix<std::uint16_t>& /*out*/, const Bf16Matrix& /*left*/, const Bf16Right& /*right*/,
                 const std::uint16_t* /*bias*/, Bf16Engine /*engine*/) {
  throw std::logic_error("bf16_matmul needs x86");
}

void bf16_matmul(const Matrix<float>& /*out*/, const Bf16Matrix& /*left*/, const Bf16Right& /*right*/,
                 bool /*accumulate*/, Bf16Engine /*engine*/) {
  throw std::logic_error("bf16_matmul needs x86");
}

}  // namespace kgtrain::cpu
