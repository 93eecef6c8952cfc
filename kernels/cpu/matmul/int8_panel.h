#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "kernels/cpu/matrix.h"

namespace kgtrain::cpu {

// A panel's inputs are a multiple of this. It may compute this many tokens beyond those asked for.
constexpr std::int64_t kInt8InputUnit = 16;
constexpr std::int64_t kInt8SpareTokens = 8;

// Some outputs of a matrix of 8-bit levels, packed for one kernel.
class Int8Panel {
 public:
  virtual ~Int8Panel() = default;

  // sums [tokens, outputs] = levels [tokens, inputs] * panel^T, exactly. The rows of `sums` have room for a
  // multiple of kInt8InputUnit outputs.
  virtual void multiply(const Matrix<std::int32_t>& sums, const std::uint8_t* levels) = 0;
};

struct Int8Kernel {
  // The finest step between one output's levels with which the kernel's sums cannot overflow.
  float (*finest_step)(std::span<const float> weights);
  // Of dense [outputs, inputs].
  std::unique_ptr<Int8Panel> (*pack)(const Matrix<std::int8_t>& levels);
};

Int8Kernel onednn_int8_kernel();
// Whether the CPU has AVX2 and no VNNI. oneDNN may then have only reference code, which is slower than fp32.
bool needs_own_int8_kernel();
Int8Kernel avx2_int8_kernel();

}  // namespace kgtrain::cpu
