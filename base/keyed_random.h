#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kgtrain {

// A counter-based generator. A key names what its numbers belong to (seed, step, example, site), and the
// i-th number is a pure function of the key and i, so any rank can draw any of them in any order.
// Stored runs depend on these functions: changing one changes the batches of a resumed run.
class RandomKey {
 public:
  explicit constexpr RandomKey(std::uint64_t seed) : state_(mix(seed)) {}

  constexpr RandomKey with(std::int64_t part) const { return RandomKey(bits(part)); }
  RandomKey with(std::string_view name) const;

  // SplitMix64's output at position `index`.
  constexpr std::uint64_t bits(std::int64_t index) const {
    return mix(state_ + (static_cast<std::uint64_t>(index) + 1) * 0x9e3779b97f4a7c15);
  }
  // Uniform on [0, 1).
  double uniform(std::int64_t index) const { return static_cast<double>(bits(index) >> 11) * 0x1p-53; }
  // Uniform on 0..bound-1.
  std::int64_t below(std::int64_t bound, std::int64_t index) const {
    return static_cast<std::int64_t>((static_cast<__uint128_t>(bits(index)) * bound) >> 64);
  }
  double normal(std::int64_t index) const;

  std::vector<std::int64_t> permutation(std::int64_t size) const;

 private:
  static constexpr std::uint64_t mix(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
  }

  std::uint64_t state_;
};

}  // namespace kgtrain
