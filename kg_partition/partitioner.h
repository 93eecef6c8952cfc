#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kg_partition/graph_reader.h"

namespace kgtrain {

struct PartitionSettings {
  std::string partitioner = "metis";  // Or hash.
  int parts = 64;                     // A small graph gets fewer.
  std::uint64_t seed = 1;
};

struct Partition {
  int parts = 1;
  std::vector<std::int32_t> part;  // By node.

  double cut = 0;  // The share of edges whose ends are in different parts.
  // The largest part's size over the mean. An edge counts at both its ends.
  double node_balance = 1;
  double edge_balance = 1;
};

Partition partition_graph(const WholeGraph& graph, const PartitionSettings& settings);

}  // namespace kgtrain
