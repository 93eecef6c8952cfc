#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>

#include "cluster/collectives/group.h"
#include "kg_partition/partition/partitioner.h"
#include "kg_partition/read/graph_source.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// In a `graph` stage's folder. docs/graph.md has the format.
constexpr const char* kGraphFile = "graph.h5";

// Reads, partitions and stores a graph. Rank 0 returns its counts. Collective.
nlohmann::json build_graph(Group& world, const GraphSource& source, const PartitionSettings& settings,
                           const std::filesystem::path& folder);

// The folder of a stage that `file`, in the stage folder `folder`, was made from. The attribute holds its
// name alone, so that the run can move. Empty if there was none.
std::filesystem::path source_stage(const TensorFileReader& file, const std::filesystem::path& folder,
                                   const std::string& attribute);

// A file made from a graph repeats the graph's `graph_id` attribute, since it uses that graph's numbering.
// Throws an InputError unless `file`, read from `path`, has this one.
void require_graph_id(const TensorFileReader& file, const std::filesystem::path& path, const std::string& id);

}  // namespace kgtrain
