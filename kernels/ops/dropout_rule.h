#pragma once

#include <cstdint>

#include "kernels/host_device.h"

namespace kgtrain {

// Which elements dropout keeps: the same lines on CPU and GPU. The choice depends on the row's key (seed,
// step, example, position), the site in the model, and the element's place in the row; never on the batch.
struct DropoutRule {
  const std::int32_t* row_keys = nullptr;  // Null when dropout is off.
  std::uint32_t site = 0;
  std::uint32_t threshold = 0;  // The rate, times 2^32.
  float kept_scale = 1;

  // A row may have several groups of columns: attention has one for each head.
  KGTRAIN_HOST_DEVICE std::uint32_t seed(std::int64_t row, std::int64_t group = 0) const {
    return mix(mix(static_cast<std::uint32_t>(row_keys[row]) ^ site) + static_cast<std::uint32_t>(group));
  }

  // What the element is multiplied by.
  KGTRAIN_HOST_DEVICE float factor(std::uint32_t row_seed, std::uint32_t column) const {
    return mix(row_seed + column * 0x9e3779b9U) >= threshold ? kept_scale : 0.0F;
  }

  // MurmurHash3's finaliser: 32-bit multiplications, which every vector unit has.
  KGTRAIN_HOST_DEVICE static std::uint32_t mix(std::uint32_t word) {
    word = (word ^ (word >> 16)) * 0x85ebca6bU;
    word = (word ^ (word >> 13)) * 0xc2b2ae35U;
    return word ^ (word >> 16);
  }
};

}  // namespace kgtrain
