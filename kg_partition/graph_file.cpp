#include "kg_partition/graph_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "base/files.h"
#include "base/log.h"
#include "cluster/collectives/messages.h"
#include "kg_partition/read/graph_reader.h"
#include "shards/checkpoint/string_tensors.h"
#include "shards/row_table.h"

namespace kgtrain {
namespace {

using NamedTensors = std::map<std::string, Tensor>;

Tensor facts_to_tensor(const std::vector<Fact>& facts) {
  return to_tensor(unpack<std::int32_t>(pack(facts))).view({std::ssize(facts), 3});
}

NamedTensors graph_tensors(const WholeGraph& graph, const Adjacency& adjacency, const Partition& partition) {
  std::vector<NodeId> by_slot(graph.names.size());
  std::iota(by_slot.begin(), by_slot.end(), 0);
  std::ranges::stable_sort(by_slot, {}, [&](NodeId node) { return partition.part[node]; });

  std::vector<std::int32_t> degrees(by_slot.size()), others, relations;
  std::vector<std::uint8_t> tags, incoming;
  std::vector<float> weights;
  std::vector<std::string> names;
  std::vector<std::int64_t> name_offsets{0}, edge_offsets{0};
  for (const NodeId node : by_slot) {
    NodeId previous = kNoNode;
    for (const Edge& edge : adjacency.edges(node)) {
      if (std::exchange(previous, edge.other) != edge.other) ++degrees[node];
      others.push_back(edge.other);
      relations.push_back(edge.relation);
      weights.push_back(edge.weight);
      incoming.push_back(edge.incoming ? 1 : 0);
    }
    edge_offsets.push_back(std::ssize(others));
    names.push_back(graph.names[node]);
    name_offsets.push_back(name_offsets.back() + std::ssize(names.back()) + 1);
    tags.push_back(graph.tags[node]);
  }
  return {{"nodes/part", to_tensor(partition.part)},
          {"nodes/degree", to_tensor(degrees)},
          {"slots/tags", to_tensor(tags)},
          {"slots/name_offsets", to_tensor(name_offsets)},
          {"slots/edge_offsets", to_tensor(edge_offsets)},
          {"names", lines_to_tensor(names)},
          {"relations", lines_to_tensor(graph.relations)},
          {"edges/other", to_tensor(others)},
          {"edges/relation", to_tensor(relations)},
          {"edges/weight", to_tensor(weights)},
          {"edges/incoming", to_tensor(incoming)},
          {"aside/loops", facts_to_tensor(graph.aside.loops)},
          {"aside/valid", facts_to_tensor(graph.aside.valid)},
          {"aside/test", facts_to_tensor(graph.aside.test)}};
}

void write_graph(Group& alone, const std::filesystem::path& path, const NamedTensors& tensors, int parts,
                 const std::string& language) {
  std::vector<LogicalTensor> logical;
  std::string hashes;
  for (const auto& [name, tensor] : tensors) {
    logical.push_back(logical_replica(name, tensor, alone));
    hashes += hash_of_bytes({static_cast<const char*>(tensor.data_ptr()), tensor.nbytes()});
  }
  write_tensor_file(
      alone, path, logical,
      {{"graph_id", hash_of_bytes(hashes)}, {"parts", std::to_string(parts)}, {"language", language}});
}

void log_reading(const WholeGraph& graph) {
  std::vector<std::string> reasons;
  std::int64_t kept = graph.lines;
  for (const auto& [reason, count] : graph.dropped) {
    reasons.push_back(fmt::format("{} {}", reason, count));
    kept -= count;
  }
  log_info(fmt::format("kept {} of {} lines: {} nodes, {} relations{}{}", kept, graph.lines,
                       graph.names.size(), graph.relations.size(),
                       reasons.empty() ? "" : "; dropped: ", fmt::join(reasons, ", ")));
}

}  // namespace

nlohmann::json build_graph(Group& world, const GraphSource& source, const PartitionSettings& settings,
                           const std::filesystem::path& folder) {
  const std::unique_ptr<Group> alone = world.split(world.rank());
  nlohmann::json result = nlohmann::json::object();
  const auto start = std::chrono::steady_clock::now();
  const WholeGraph graph = read_graph(world, source);
  const std::chrono::duration<double> reading = std::chrono::steady_clock::now() - start;
  if (world.rank() == 0) {
    log_reading(graph);
    const Adjacency adjacency(graph);
    const Partition partition = partition_graph(graph, adjacency, settings);
    log_info(
        fmt::format("{} parts by {} cut {:.1f}% of the edges; the largest has {:.2f} times the mean of "
                    "nodes and {:.2f} of edges",
                    partition.parts, partition.partitioner, 100 * partition.cut, partition.node_balance,
                    partition.edge_balance));
    write_graph(*alone, folder / kGraphFile, graph_tensors(graph, adjacency, partition), partition.parts,
                source.language);
    result = {{"lines", graph.lines},
              {"read_seconds", reading.count()},
              {"edges", graph.facts.size()},
              {"dropped", graph.dropped},
              {"merged_names", graph.merges.count()},
              {"nodes", graph.names.size()},
              {"relations", graph.relations.size()},
              {"self_loops", graph.aside.loops.size()},
              {"valid", graph.aside.valid.size()},
              {"test", graph.aside.test.size()},
              {"partitioner", partition.partitioner},
              {"parts", partition.parts},
              {"cut", partition.cut},
              {"node_balance", partition.node_balance},
              {"edge_balance", partition.edge_balance}};
  }
  world.barrier();
  return result;
}

std::filesystem::path source_stage(const TensorFileReader& file, const std::filesystem::path& folder,
                                   const std::string& attribute) {
  const auto found = file.attributes().find(attribute);
  if (found == file.attributes().end() || found->second.empty()) return {};
  return std::filesystem::canonical(folder).parent_path() / found->second;
}

void require_graph_id(const TensorFileReader& file, const std::filesystem::path& path,
                      const std::string& id) {
  const auto found = file.attributes().find("graph_id");
  if (found != file.attributes().end() && found->second == id) return;
  throw InputError({.where = {path},
                    .cause = "it was made from another graph than the one beside it",
                    .remedy = "keep a run's stages together, or run this one again with --redo"});
}

}  // namespace kgtrain
