#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"

namespace kgtrain {

using Indices = std::vector<std::int64_t>;

// Results are lists of integers, so a score travels in one as its bits.
inline std::int64_t score_to_bits(float score) { return std::bit_cast<std::int32_t>(score); }
inline float score_from_bits(std::int64_t bits) {
  return std::bit_cast<float>(static_cast<std::int32_t>(bits));
}

// Splits inputs 0..count-1 among the ranks in batches and returns every input's result, in order, on every
// rank. All ranks call `work` equally often, with an empty batch if need be, so it may be collective.
std::vector<Indices> map_over_ranks(Group& world, const std::string& label, std::int64_t count,
                                    std::int64_t batch_size,
                                    const std::function<std::vector<Indices>(const Indices& batch)>& work);

}  // namespace kgtrain
