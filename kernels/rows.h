#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "kernels/host_device.h"

namespace kgtrain {

using Index = std::int64_t;

KGTRAIN_HOST_DEVICE inline float widen(std::uint16_t bf16) {
  return std::bit_cast<float>(std::uint32_t{bf16} << 16);
}

// Rounds to the nearest bf16, ties to even.
KGTRAIN_HOST_DEVICE inline std::uint16_t narrow(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return static_cast<std::uint16_t>((bits + 0x7fff + ((bits >> 16) & 1)) >> 16);
}

// A tuned kernel's view of a matrix of fp32 or bf16 on its own device, or of nothing.
struct Rows {
  void* data = nullptr;
  Index count = 0;
  Index width = 0;
  Index stride = 0;
  bool bf16 = false;

  KGTRAIN_HOST_DEVICE explicit operator bool() const { return data != nullptr; }

  KGTRAIN_HOST_DEVICE Rows part(Index row, Index rows, Index column, Index columns) const {
    return {static_cast<char*>(data) + (row * stride + column) * (bf16 ? 2 : 4), rows, columns, stride, bf16};
  }

  // A CPU kernel loads a row as fp32, works on it in L1 and stores it.
  void load(Index row, float* __restrict values) const {
    if (bf16) {
      const std::uint16_t* from = static_cast<const std::uint16_t*>(data) + row * stride;
      for (Index i = 0; i < width; ++i) values[i] = widen(from[i]);
    } else {
      std::copy_n(static_cast<const float*>(data) + row * stride, width, values);
    }
  }

  void store(Index row, const float* __restrict values) const {
    if (bf16) {
      std::uint16_t* to = static_cast<std::uint16_t*>(data) + row * stride;
      for (Index i = 0; i < width; ++i) to[i] = narrow(values[i]);
    } else {
      std::copy_n(values, width, static_cast<float*>(data) + row * stride);
    }
  }
};

}  // namespace kgtrain
