#include "kg_partition/whole_graph.h"

#include <numeric>
#include <tuple>

#include "cluster/activity.h"

namespace kgtrain {

Adjacency::Adjacency(const WholeGraph& graph)
    : offsets_(graph.names.size() + 1), edges_(2 * graph.facts.size()) {
  for (const auto& [fact, weight] : graph.facts) {
    ++offsets_[fact.head];
    ++offsets_[fact.tail];
  }
  // Each offset starts at its node's end, and counts down to its start.
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  for (const auto& [fact, weight] : graph.facts) {
    edges_[--offsets_[fact.head]] = {fact.tail, fact.relation, weight, false};
    edges_[--offsets_[fact.tail]] = {fact.head, fact.relation, weight, true};
  }
  for (NodeId node = 0; node < node_count(); ++node) {
    std::ranges::sort(edges_.begin() + offsets_[node], edges_.begin() + offsets_[node + 1], {},
                      [](const Edge& edge) { return std::tuple(edge.other, edge.relation, edge.incoming); });
    note_progress();
  }
}

}  // namespace kgtrain
