#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>

#include "cluster/group.h"
#include "kg_partition/partitioner.h"
#include "shards/tensor_file.h"

namespace kgtrain {

// In a `graph` stage's folder. docs/graph.md has the format.
constexpr const char* kGraphFile = "graph.h5";

// Reads, partitions and stores a graph. Rank 0 does the work, and returns its counts. Collective.
nlohmann::json build_graph(Group& world, const GraphSource& source, const PartitionSettings& settings,
                           const std::filesystem::path& folder);

// A file made from a graph repeats the graph's `graph_id` attribute, since it uses that graph's numbering.
// Throws an InputError unless `file`, read from `path`, has this one.
void require_graph_id(const TensorFileReader& file, const std::filesystem::path& path, const std::string& id);

}  // namespace kgtrain
