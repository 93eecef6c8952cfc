#pragma once

#include <cstdint>
#include <vector>

#include "kg_partition/whole_graph.h"

namespace kgtrain {

// Each node's part, by linear deterministic greedy streaming in a few passes. Parts are kept within
// `imbalance` times the mean, in nodes and in edges, as far as the degrees allow. It needs two numbers for
// each node.
std::vector<std::int32_t> stream_parts(const Adjacency& graph, int parts, double imbalance);

}  // namespace kgtrain
