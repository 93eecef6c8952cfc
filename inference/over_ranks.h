#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cluster/group.h"

namespace kgtrain {

using Indices = std::vector<std::int64_t>;

// Deals inputs 0..count-1 to the ranks in batches and returns every input's result, in order, on every rank.
// All ranks call `work` equally often, with an empty batch if need be, so it may be collective.
std::vector<Indices> map_over_ranks(Group& world, const std::string& label, std::int64_t count,
                                    std::int64_t batch_size,
                                    const std::function<std::vector<Indices>(const Indices& batch)>& work);

}  // namespace kgtrain
