#include "kg_partition/partition/partitioner.h"

#include <fmt/format.h>
#include <metis.h>

#include <algorithm>
#include <array>
#include <future>
#include <limits>
#include <numeric>

#include "base/error.h"
#include "base/keyed_random.h"
#include "base/log.h"
#include "cluster/activity.h"
#include "cluster/devices/machine.h"
#include "kg_partition/partition/stream_partitioner.h"

namespace kgtrain {
namespace {

// With fewer, METIS runs out of nodes and complains on standard output.
constexpr std::int64_t kLeastNodesInPart = 32;
constexpr real_t kImbalance = 1.05F;
// METIS keeps every coarser graph, and one with hubs shrinks slowly. Measured on such graphs, with room to
// spare.
constexpr std::int64_t kMetisBytesPerFact = 300;

std::vector<std::int32_t> hash_parts(const WholeGraph& graph, int parts, std::uint64_t seed) {
  const RandomKey key = RandomKey(seed).with("partition");
  std::vector<std::int32_t> part;
  part.reserve(graph.names.size());
  for (const std::string& name : graph.names) part.push_back(key.with(name).below(parts, 0));
  return part;
}

// The undirected graph in METIS's form. Parallel edges are one link, weighted by their number.
struct MetisGraph {
  std::vector<idx_t> offsets;
  std::vector<idx_t> links;
  std::vector<idx_t> link_weights;
  std::vector<idx_t> node_weights;  // Two a node: 1, and its number of edges.
};

MetisGraph metis_graph(const Adjacency& graph) {
  MetisGraph result{.offsets = {0}};
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    NodeId previous = kNoNode;
    for (const Edge& edge : graph.edges(node)) {
      if (std::exchange(previous, edge.other) != edge.other) {
        result.links.push_back(edge.other);
        result.link_weights.push_back(0);
      }
      ++result.link_weights.back();
    }
    result.offsets.push_back(static_cast<idx_t>(result.links.size()));
    result.node_weights.insert(result.node_weights.end(), {1, static_cast<idx_t>(graph.edges(node).size())});
  }
  return result;
}

bool metis_can_number(const Adjacency& graph) {
  return graph.edge_count() <= std::numeric_limits<idx_t>::max();
}

std::vector<std::int32_t> metis_parts(const Adjacency& graph, idx_t parts, std::uint64_t seed) {
  if (!metis_can_number(graph)) {
    throw InputError(
        {.cause = "the graph has more edges than METIS can number", .remedy = "set `partitioner: stream`"});
  }
  MetisGraph input = metis_graph(graph);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = static_cast<idx_t>(seed % std::numeric_limits<std::int32_t>::max());
  std::array<real_t, 2> imbalance{kImbalance, kImbalance};
  auto nodes = static_cast<idx_t>(graph.node_count());
  auto constraints = static_cast<idx_t>(imbalance.size());
  idx_t cut = 0;
  std::vector<idx_t> part(nodes);
  // METIS reports no progress, so it gets a thread while this one reports progress to the watchdog.
  std::future<int> work = std::async(std::launch::async, [&] {
    return METIS_PartGraphKway(&nodes, &constraints, input.offsets.data(), input.links.data(),
                               input.node_weights.data(), nullptr, input.link_weights.data(), &parts, nullptr,
                               imbalance.data(), options.data(), &cut, part.data());
  });
  while (work.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) note_progress();
  const int status = work.get();
  if (status != METIS_OK) {
    throw Error(
        {.cause = fmt::format("METIS failed with status {}", status), .remedy = "set `partitioner: stream`"});
  }
  return {part.begin(), part.end()};
}

double balance(const std::vector<double>& sizes) {
  return std::ranges::max(sizes) * static_cast<double>(sizes.size()) /
         std::reduce(sizes.begin(), sizes.end());
}

void measure(const WholeGraph& graph, Partition& partition) {
  std::vector<double> nodes(partition.parts);
  std::vector<double> edges(partition.parts);
  double cut = 0;
  for (const std::int32_t part : partition.part) ++nodes[part];
  for (const auto& [fact, weight] : graph.facts) {
    ++edges[partition.part[fact.head]];
    ++edges[partition.part[fact.tail]];
    if (partition.part[fact.head] != partition.part[fact.tail]) ++cut;
  }
  partition.cut = cut / static_cast<double>(graph.facts.size());
  partition.node_balance = balance(nodes);
  partition.edge_balance = balance(edges);
}

std::string choose_partitioner(const Adjacency& graph, const PartitionSettings& settings) {
  if (settings.partitioner != "auto") return settings.partitioner;
  const std::int64_t needed = kMetisBytesPerFact * graph.edge_count() / 2;
  const std::int64_t memory = settings.memory > 0 ? settings.memory : available_host_bytes();
  if (needed <= memory && metis_can_number(graph)) return "metis";
  log_info(
      fmt::format("the graph is too large for METIS, which would need about {} of {} MiB; streaming instead",
                  needed >> 20, memory >> 20));
  return "stream";
}

}  // namespace

Partition partition_graph(const WholeGraph& graph, const Adjacency& adjacency,
                          const PartitionSettings& settings) {
  const Activity activity("partitioning", Activity::Kind::kCompute);
  Partition partition{.partitioner = choose_partitioner(adjacency, settings)};
  partition.parts = std::clamp<std::int64_t>(std::ssize(graph.names) / kLeastNodesInPart, 1, settings.parts);
  if (partition.partitioner == "hash" || partition.parts == 1) {
    partition.part = hash_parts(graph, partition.parts, settings.seed);
  } else if (partition.partitioner == "stream") {
    partition.part = stream_parts(adjacency, partition.parts, kImbalance);
  } else {
    partition.part = metis_parts(adjacency, partition.parts, settings.seed);
  }
  measure(graph, partition);
  return partition;
}

}  // namespace kgtrain
