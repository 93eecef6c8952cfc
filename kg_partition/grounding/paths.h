#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "kg_partition/graph_shard.h"

namespace kgtrain {

// Two different nodes.
struct NodePair {
  NodeId low = kNoNode;
  NodeId high = kNoNode;
  auto operator<=>(const NodePair&) const = default;

  static NodePair of(NodeId one, NodeId other) { return {std::min(one, other), std::max(one, other)}; }
};

// One pair's paths compare best first: fewer edges, then a smaller summed degree of the inner nodes, then by
// those nodes' names.
struct Path {
  NodePair ends;
  std::int32_t edges = 1;
  std::int32_t inner_degree = 0;
  std::array<NodeId, 2> inner{kNoNode, kNoNode};  // From the low end; the first `edges - 1` are used.
  auto operator<=>(const Path&) const = default;

  // The nodes that each edge joins.
  std::vector<NodePair> links() const;
};

// Each pair's best `limit` paths of up to three edges, walked in either direction and visiting no node twice.
// Every rank passes the same distinct pairs; all of a pair's paths are returned on one rank. A rank holds all
// the ends' neighbour lists meanwhile, so pass a batch at a time. Collective.
std::vector<Path> find_paths(const GraphShard& graph, const std::vector<NodePair>& pairs, int limit);

}  // namespace kgtrain
