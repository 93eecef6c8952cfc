#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "kernels/host_device.h"

namespace kgtrain {

// e^x for x <= 0, to about 3e-7 relative. Unlike the library's, it vectorises.
KGTRAIN_HOST_DEVICE inline float exp_nonpositive(float x) {
  constexpr float kRounder = 12582912.0F;  // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  x = x < -87.0F ? -87.0F : x;
  const float rounded = x * 1.44269504F + kRounder;
  const float power = rounded - kRounder;
  const float rest = x - power * 0.693359375F + power * 2.12194440e-4F;
  float series = 1.0F / 720;
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) series = series * rest + term;
  return series * std::bit_cast<float>((std::bit_cast<std::uint32_t>(rounded) + 127) << 23);
}

}  // namespace kgtrain
