#include "kg_partition/embedding/transe_data.h"

#include <algorithm>

#include "cluster/collectives/messages.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kTriplesPerHeldOut = 20;
// Some candidates for the hold-out turn out to be an entity's last triple.
constexpr std::int64_t kCandidatesPerHeldOut = 4;

// How often each of `size` values occurs in the given fields of all ranks' facts.
std::vector<std::int64_t> count_over_ranks(Group& group, const std::vector<Fact>& facts, std::int64_t size,
                                           std::initializer_list<std::int32_t Fact::*> fields) {
  const Tensor total = zero_tensor({size}, at::kLong);
  const std::span<std::int64_t> counts = elements<std::int64_t>(total);
  for (const Fact& fact : facts) {
    for (const auto field : fields) ++counts[fact.*field];
  }
  group.all_sum(total);
  return {counts.begin(), counts.end()};
}

std::vector<std::int64_t> uses_of_nodes(const GraphShard& graph, const std::vector<Fact>& facts) {
  return count_over_ranks(graph.group(), facts, graph.node_count(), {&Fact::head, &Fact::tail});
}

std::vector<std::int64_t> uses_of_relations(const GraphShard& graph, const std::vector<Fact>& facts) {
  return count_over_ranks(graph.group(), facts, std::ssize(graph.relations()), {&Fact::relation});
}

std::vector<NodeId> used_nodes(const GraphShard& graph, const std::vector<Fact>& own,
                               const FactsAside& aside) {
  std::vector<std::int64_t> uses = uses_of_nodes(graph, own);
  for (const std::vector<Fact>* facts : {&aside.valid, &aside.test}) {
    for (const Fact& fact : *facts) uses[fact.head] = uses[fact.tail] = 1;
  }
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < std::ssize(uses); ++node) {
    if (uses[node] > 0) nodes.push_back(node);
  }
  return nodes;
}

// Ascending. Each fact has its own random number, so the choice does not depend on which rank holds it.
std::vector<Fact> choose_hold_out(const GraphShard& graph, const std::vector<Fact>& own, std::int64_t most,
                                  RandomKey key) {
  struct Candidate {
    double lot;
    Fact fact;
  };
  const std::int64_t total = graph.group().sum(std::ssize(own));
  const std::int64_t wanted = std::min(most, total / kTriplesPerHeldOut);
  std::vector<Candidate> candidates;
  for (const Fact& fact : own) {
    const double lot = key.with(fact.head).with(fact.relation).uniform(fact.tail);
    if (lot * total < kCandidatesPerHeldOut * wanted) candidates.push_back({lot, fact});
  }
  candidates = all_gather_values(graph.group(), candidates);
  std::ranges::sort(candidates, {}, [](const Candidate& one) { return std::pair(one.lot, one.fact); });

  std::vector<std::int64_t> nodes = uses_of_nodes(graph, own);
  std::vector<std::int64_t> relations = uses_of_relations(graph, own);
  std::vector<Fact> held_out;
  for (const auto& [lot, fact] : candidates) {
    if (std::ssize(held_out) == wanted) break;
    if (fact.head == fact.tail || nodes[fact.head] == 1 || nodes[fact.tail] == 1 ||
        relations[fact.relation] == 1)
      continue;
    --nodes[fact.head];
    --nodes[fact.tail];
    --relations[fact.relation];
    held_out.push_back(fact);
  }
  std::ranges::sort(held_out);
  return held_out;
}

}  // namespace

EntityRows::EntityRows(const GraphShard& graph, std::vector<NodeId> nodes)
    : nodes_(std::move(nodes)), rows_(graph.node_count(), -1) {
  std::ranges::sort(nodes_, {}, [&](NodeId node) { return graph.slot(node); });
  for (std::int32_t row = 0; row < std::ssize(nodes_); ++row) {
    const NodeId node = nodes_[row];
    rows_[node] = row;
    if (graph.owner(node) < graph.group().rank()) ++first_row_;
    if (graph.owns(node)) own_nodes_.push_back(node);
  }
  std::ranges::sort(nodes_);
}

TranseData::TranseData(const GraphShard& graph, std::optional<std::vector<std::uint8_t>> selected,
                       std::int64_t hold_out, RandomKey key)
    : graph_(graph), selected_(std::move(selected)), aside_(selected_ ? FactsAside() : graph.aside()) {
  held_out_ = aside_.valid.empty() ? choose_hold_out(graph, own_triples(false), hold_out, key) : aside_.valid;
  const std::vector<Fact> own = own_triples(false);
  entities_.emplace(graph, used_nodes(graph, own, aside_));
  for (const std::int64_t uses : uses_of_relations(graph, own)) {
    trained_relations_.push_back(uses > 0 ? 1 : 0);
    size_ += uses;
  }
}

std::vector<Fact> TranseData::with_untrained_entity(const std::vector<Fact>& facts) const {
  if (facts.empty()) return {};
  const std::vector<std::int64_t> uses = uses_of_nodes(graph_, own_triples(false));
  std::vector<Fact> untrained;
  std::ranges::copy_if(facts, std::back_inserter(untrained),
                       [&](const Fact& fact) { return uses[fact.head] == 0 || uses[fact.tail] == 0; });
  return untrained;
}

std::vector<Fact> TranseData::own_triples(bool reversed) const {
  std::vector<Fact> facts;
  for (const NodeId node : graph_.own_nodes()) {
    for (const Edge& edge : graph_.edges(node)) {
      if (edge.incoming != reversed || (selected_ && (*selected_)[graph_.index_of(edge)] == 0)) continue;
      if (!std::ranges::binary_search(held_out_, edge.fact(node)))
        facts.push_back({node, edge.relation, edge.other});
    }
  }
  std::ranges::copy_if(aside_.loops, std::back_inserter(facts),
                       [&](const Fact& loop) { return graph_.owns(loop.head); });
  std::ranges::sort(facts);
  return facts;
}

}  // namespace kgtrain
