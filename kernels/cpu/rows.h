#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "kernels/ops/dropout_rule.h"

namespace kgtrain::cpu {

using Index = std::int64_t;

inline float widen(std::uint16_t bf16) { return std::bit_cast<float>(std::uint32_t{bf16} << 16); }

// Rounds to the nearest bf16, ties to even.
inline std::uint16_t narrow(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return static_cast<std::uint16_t>((bits + 0x7fff + ((bits >> 16) & 1)) >> 16);
}

// Rows of fp32 or bf16, or nothing. Kernels load a row as fp32, work on it in L1 and store it.
struct Rows {
  void* data = nullptr;
  Index count = 0;
  Index width = 0;
  Index stride = 0;
  bool bf16 = false;

  explicit operator bool() const { return data != nullptr; }

  Rows part(Index row, Index rows, Index column, Index columns) const {
    return {static_cast<char*>(data) + (row * stride + column) * (bf16 ? 2 : 4), rows, columns, stride, bf16};
  }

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

inline void apply_dropout(DropoutRule rule, Index row, Index group, float* values, Index count) {
  if (rule.row_keys == nullptr) return;
  const std::uint32_t seed = rule.seed(row, group);
  for (int i = 0; i < static_cast<int>(count); ++i) values[i] *= rule.factor(seed, i);
}

}  // namespace kgtrain::cpu
