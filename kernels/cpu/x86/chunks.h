#pragma once

#include <algorithm>
#include <cstdint>

namespace kgtrain::cpu {

constexpr std::int64_t divide_up(std::int64_t value, std::int64_t step) { return (value + step - 1) / step; }

// Calls visit(begin, length) for nearly equal chunks of `total`, each at most `limit` long. They begin at
// multiples of Unit, which divides `limit`.
template <std::int64_t Unit, class Visit>
void for_each_chunk(std::int64_t total, std::int64_t limit, const Visit& visit) {
  const std::int64_t length = divide_up(divide_up(total, divide_up(total, limit)), Unit) * Unit;
  for (std::int64_t begin = 0; begin < total; begin += length) visit(begin, std::min(length, total - begin));
}

}  // namespace kgtrain::cpu
