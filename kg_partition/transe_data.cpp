#include "kg_partition/transe_data.h"

#include <algorithm>
#include <numeric>

#include "kg_partition/messages.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kTriplesPerHeldOut = 20;
// Some candidates for the hold-out turn out to be an entity's last triple.
constexpr std::int64_t kCandidatesPerHeldOut = 4;

std::vector<Fact> own_facts(const GraphShard& graph, const std::vector<std::uint8_t>& selected) {
  std::vector<Fact> facts;
  for (const NodeId node : graph.own_nodes()) {
    for (const Edge& edge : graph.edges(node)) {
      if (!edge.incoming && selected[graph.index_of(edge)] != 0) facts.push_back(edge.fact(node));
    }
  }
  std::ranges::sort(facts);
  return facts;
}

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

std::vector<NodeId> used_nodes(const GraphShard& graph, const std::vector<Fact>& facts) {
  const std::vector<std::int64_t> uses = uses_of_nodes(graph, facts);
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < std::ssize(uses); ++node) {
    if (uses[node] > 0) nodes.push_back(node);
  }
  return nodes;
}

// Ascending. Each fact draws its own lot, so the choice does not depend on who holds it.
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
    if (nodes[fact.head] == 1 || nodes[fact.tail] == 1 || relations[fact.relation] == 1) continue;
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

TranseData::TranseData(const GraphShard& graph, const std::vector<std::uint8_t>& selected,
                       std::int64_t hold_out, RandomKey key)
    : graph_(graph),
      own_(own_facts(graph, selected)),
      held_out_(choose_hold_out(graph, own_, hold_out, key)),
      entities_(graph, used_nodes(graph, own_)) {
  std::erase_if(own_, [&](const Fact& fact) { return std::ranges::binary_search(held_out_, fact); });
  for (const std::int64_t uses : uses_of_relations(graph, own_))
    trained_relations_.push_back(uses > 0 ? 1 : 0);

  std::vector<std::int64_t> next = count_over_ranks(graph.group(), own_, graph.node_count(), {&Fact::head});
  size_ = std::reduce(next.begin(), next.end());
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::int64_t{0});
  for (const Fact& fact : own_) numbers_.push_back(next[fact.head]++);
}

const Fact* TranseData::find(std::int64_t number) const {
  const auto found = std::ranges::lower_bound(numbers_, number);
  return found != numbers_.end() && *found == number ? &own_[found - numbers_.begin()] : nullptr;
}

}  // namespace kgtrain
