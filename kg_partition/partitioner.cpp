#include "kg_partition/partitioner.h"

#include <fmt/format.h>
#include <metis.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "base/error.h"
#include "base/keyed_random.h"

namespace kgtrain {
namespace {

// With fewer, METIS runs out of nodes and complains on standard output.
constexpr std::int64_t kLeastNodesInPart = 32;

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

MetisGraph metis_graph(const WholeGraph& graph) {
  std::vector<std::pair<NodeId, NodeId>> ends;
  ends.reserve(2 * graph.facts.size());
  for (const auto& [fact, weight] : graph.facts) {
    ends.emplace_back(fact.head, fact.tail);
    ends.emplace_back(fact.tail, fact.head);
  }
  std::ranges::sort(ends);
  MetisGraph result{.offsets = std::vector<idx_t>(graph.names.size() + 1),
                    .node_weights = std::vector<idx_t>(2 * graph.names.size())};
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const auto [node, other] = ends[index];
    result.node_weights[2 * node] = 1;
    ++result.node_weights[2 * node + 1];
    if (index == 0 || ends[index - 1] != ends[index]) {
      ++result.offsets[node + 1];
      result.links.push_back(other);
      result.link_weights.push_back(0);
    }
    ++result.link_weights.back();
  }
  std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  return result;
}

std::vector<std::int32_t> metis_parts(const WholeGraph& graph, idx_t parts, std::uint64_t seed) {
  if (2 * std::ssize(graph.facts) > std::numeric_limits<idx_t>::max()) {
    throw InputError(
        {.cause = "the graph has more edges than METIS can number", .remedy = "set `partitioner: hash`"});
  }
  MetisGraph input = metis_graph(graph);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = static_cast<idx_t>(seed % std::numeric_limits<std::int32_t>::max());
  std::array<real_t, 2> imbalance{1.05F, 1.05F};
  auto nodes = static_cast<idx_t>(graph.names.size());
  auto constraints = static_cast<idx_t>(imbalance.size());
  idx_t cut = 0;
  std::vector<idx_t> part(nodes);
  const int status = METIS_PartGraphKway(
      &nodes, &constraints, input.offsets.data(), input.links.data(), input.node_weights.data(), nullptr,
      input.link_weights.data(), &parts, nullptr, imbalance.data(), options.data(), &cut, part.data());
  if (status != METIS_OK) {
    throw Error(
        {.cause = fmt::format("METIS failed with status {}", status), .remedy = "set `partitioner: hash`"});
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

}  // namespace

Partition partition_graph(const WholeGraph& graph, const PartitionSettings& settings) {
  Partition partition;
  partition.parts = std::clamp<std::int64_t>(std::ssize(graph.names) / kLeastNodesInPart, 1, settings.parts);
  partition.part = settings.partitioner == "hash" || partition.parts == 1
                       ? hash_parts(graph, partition.parts, settings.seed)
                       : metis_parts(graph, partition.parts, settings.seed);
  measure(graph, partition);
  return partition;
}

}  // namespace kgtrain
