#include "base/keyed_random.h"

#include <xxhash.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace kgtrain {

RandomKey RandomKey::with(std::string_view name) const {
  return RandomKey(XXH3_64bits_withSeed(name.data(), name.size(), state_));
}

double RandomKey::normal(std::int64_t index) const {
  // Box-Muller on the two halves of one draw.
  const std::uint64_t word = bits(index);
  const double radius = std::sqrt(-2 * std::log(static_cast<double>((word >> 32) + 1) * 0x1p-32));
  return radius * std::cos(2 * std::numbers::pi * static_cast<double>(word & 0xffffffff) * 0x1p-32);
}

std::vector<std::int64_t> RandomKey::permutation(std::int64_t size) const {
  std::vector<std::int64_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::int64_t last = size - 1; last > 0; --last) std::swap(order[last], order[below(last + 1, last)]);
  return order;
}

}  // namespace kgtrain
