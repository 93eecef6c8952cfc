#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kg_partition/whole_graph.h"

namespace kgtrain {

struct PartitionSettings {
  std::string partitioner = "auto";  // auto, metis, stream or hash.
  int parts = 64;                    // A small graph gets fewer.
  std::uint64_t seed = 1;
  std::int64_t memory = 0;  // The bytes that `auto` lets METIS have; 0 asks the machine.
};

struct Partition {
  std::string partitioner;  // The one that was used.
  int parts = 1;
  std::vector<std::int32_t> part;  // By node.

  double cut = 0;  // The share of edges whose ends are in different parts.
  // The largest part's size over the mean. An edge counts at both its ends.
  double node_balance = 1;
  double edge_balance = 1;
};

Partition partition_graph(const WholeGraph& graph, const Adjacency& adjacency,
                          const PartitionSettings& settings);

}  // namespace kgtrain
