#include "kg_partition/grounding/subgraph.h"

#include "cluster/collectives/messages.h"
#include "kg_partition/grounding/grounding.h"

namespace kgtrain {
namespace {

// Collective, as are the others: every rank passes the same.
std::string name_of(const GraphShard& graph, NodeId node) { return graph.fetch_names({node}).front(); }

// `relation` picks one of the parallel edges; kNoVector takes all.
Subgraph::Hop hop(const GraphShard& graph, NodeId from, NodeId to, std::int64_t relation = kNoVector) {
  std::vector<Edge> own;
  if (graph.owns(from))
    std::ranges::copy(std::ranges::equal_range(graph.edges(from), to, {}, &Edge::other),
                      std::back_inserter(own));
  Subgraph::Hop result{.node = name_of(graph, to)};
  for (const Edge& edge : all_gather_values(graph.group(), own)) {
    if (relation == kNoVector || relation == edge.relation)
      result.arrows.push_back({graph.relations()[edge.relation], !edge.incoming});
  }
  return result;
}

Subgraph::Walk walk(const GraphShard& graph, const Path& path) {
  Subgraph::Walk result{.start = name_of(graph, path.ends.low)};
  NodeId node = path.ends.low;
  for (int index = 0; index < path.edges; ++index) {
    const NodeId next = index + 1 < path.edges ? path.inner.at(index) : path.ends.high;
    result.hops.push_back(hop(graph, std::exchange(node, next), next));
  }
  return result;
}

}  // namespace

Subgraph find_subgraph(Group& world, const std::filesystem::path& ground_folder, const ConceptSet& set) {
  const GraphShard graph(world, StoredGrounding::graph_folder(ground_folder));
  const StoredGrounding stored(graph, ground_folder);
  const GroundedSet grounded =
      choose_neighbours(graph, stored.rules(), {set}, [](NodeId) { return true; }).sets.front();
  Subgraph result;
  for (const GroundedConcept& member : grounded) {
    Subgraph::Concept& shown = result.concepts.emplace_back(member.text);
    if (member.entity == kNoVector) continue;
    shown.node = name_of(graph, member.entity);
    for (const Neighbour& neighbour : member.neighbours)
      shown.neighbours.push_back(hop(graph, member.entity, neighbour.entity, neighbour.relation));
  }
  std::vector<NodePair> pairs = pairs_within(grounded);
  sort_distinct(pairs);
  std::vector<Path> paths = all_gather_values(world, find_paths(graph, pairs, stored.paths_per_pair()));
  std::ranges::sort(paths);
  for (const Path& path : paths) result.paths.push_back(walk(graph, path));
  return result;
}

}  // namespace kgtrain
