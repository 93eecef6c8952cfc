#include "kg_partition/read/graph_draft.h"

#include <nlohmann/json.hpp>

#include "cluster/activity.h"
#include "cluster/collectives/messages.h"
#include "text/tables/fields.h"

namespace kgtrain {
namespace {

// The other ranks' messages, on rank 0; there the first is empty, and elsewhere all are.
std::vector<std::string> send_to_first(Group& group, const std::function<std::string()>& message) {
  std::vector<std::string> messages(group.size());
  if (group.rank() != 0) messages.front() = message();
  return group.exchange(messages);
}

// Returns how many repeats it removed.
std::int64_t keep_heaviest(std::vector<WeightedFact>& facts) {
  std::ranges::sort(facts, [](const WeightedFact& left, const WeightedFact& right) {
    return left.fact != right.fact ? left.fact < right.fact : left.weight > right.weight;
  });
  const auto repeats = std::ranges::unique(facts, {}, &WeightedFact::fact);
  facts.erase(repeats.begin(), repeats.end());
  return std::ssize(repeats);
}

}  // namespace

std::int32_t Numbering::id(std::string_view name) {
  if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
  const auto next = static_cast<std::int32_t>(names_.size());
  ids_.emplace(names_.emplace_back(name), next);
  return next;
}

std::string Numbering::lines() const {
  std::string text;
  for (const std::string& name : names_) text.append(name).push_back('\n');
  return text;
}

std::vector<std::int32_t> Numbering::sort_into(std::vector<std::string>& sorted) {
  std::vector<std::pair<std::string, std::int32_t>> numbered;
  numbered.reserve(names_.size());
  for (std::string& name : names_) numbered.emplace_back(std::move(name), numbered.size());
  *this = Numbering();
  std::ranges::sort(numbered);
  std::vector<std::int32_t> places(numbered.size());
  sorted.reserve(numbered.size());
  for (auto& [name, id] : numbered) {
    places[id] = static_cast<std::int32_t>(sorted.size());
    sorted.push_back(std::move(name));
  }
  return places;
}

void GraphDraft::add(Split split, const Node& head, std::string_view relation, const Node& tail,
                     float weight) {
  facts_[static_cast<int>(split)].push_back(
      {{add_node(head), relations_.id(relation), add_node(tail)}, weight});
}

void GraphDraft::drop(std::string_view reason) {
  const auto found = dropped_.find(reason);
  ++(found != dropped_.end() ? found->second : dropped_[std::string(reason)]);
}

NodeId GraphDraft::add_node(const Node& node) {
  const NodeId id = nodes_.id(node.name);
  if (id == std::ssize(tags_)) tags_.push_back(0);
  tags_[id] |= node.tags;
  return id;
}

void GraphDraft::gather(Group& group) {
  const auto names = send_to_first(group, [&] { return nodes_.lines(); });
  const auto tags = send_to_first(group, [&] { return pack(tags_); });
  const auto relation_names = send_to_first(group, [&] { return relations_.lines(); });
  std::vector<std::vector<std::int32_t>> nodes(group.size()), relations(group.size());
  for (int rank = 1; rank < group.size(); ++rank) {
    for (const std::string_view name : pieces_between(names[rank], "\n"))
      nodes[rank].push_back(add_node({name, static_cast<Tags>(tags[rank][nodes[rank].size()])}));
    for (const std::string_view name : pieces_between(relation_names[rank], "\n"))
      relations[rank].push_back(relations_.id(name));
    note_progress();
  }
  for (std::vector<WeightedFact>& facts : facts_) {
    const auto arrived = send_to_first(group, [&] { return pack(facts); });
    for (int rank = 1; rank < group.size(); ++rank) {
      for (const auto& [fact, weight] : unpack<WeightedFact>(arrived[rank]))
        facts.push_back(
            {{nodes[rank][fact.head], relations[rank][fact.relation], nodes[rank][fact.tail]}, weight});
    }
  }
  for (const std::string& text : send_to_first(group, [&] { return nlohmann::json(dropped_).dump(); })) {
    if (text.empty()) continue;
    const nlohmann::json counts = nlohmann::json::parse(text);
    for (const auto& [reason, count] : counts.items()) dropped_[reason] += count.get<std::int64_t>();
  }
}

void GraphDraft::renumber(WholeGraph& graph) {
  const std::vector<NodeId> nodes = nodes_.sort_into(graph.names);
  const std::vector<std::int32_t> relations = relations_.sort_into(graph.relations);
  graph.tags.resize(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) graph.tags[nodes[node]] = tags_[node];
  for (std::vector<WeightedFact>& facts : facts_) {
    for (auto& [fact, weight] : facts) fact = {nodes[fact.head], relations[fact.relation], nodes[fact.tail]};
  }
  note_progress();
}

WholeGraph GraphDraft::finish(Group& group) && {
  gather(group);
  if (group.rank() != 0) return {};
  WholeGraph graph{.dropped = {dropped_.begin(), dropped_.end()}};
  renumber(graph);
  for (std::vector<WeightedFact>& facts : facts_) graph.dropped["duplicate"] += keep_heaviest(facts);

  auto& [train, valid, test] = facts_;
  FactsAside& aside = graph.aside;
  std::ranges::transform(valid, std::back_inserter(aside.valid), &WeightedFact::fact);
  std::ranges::transform(test, std::back_inserter(aside.test), &WeightedFact::fact);
  graph.dropped["held_out"] = std::erase_if(train, [&](const WeightedFact& one) {
    return std::ranges::binary_search(aside.valid, one.fact) ||
           std::ranges::binary_search(aside.test, one.fact);
  });
  const auto is_loop = [](const WeightedFact& one) { return one.fact.head == one.fact.tail; };
  for (const WeightedFact& one : train) {
    if (is_loop(one)) aside.loops.push_back(one.fact);
  }
  std::erase_if(train, is_loop);
  graph.facts = std::move(train);

  std::erase_if(graph.dropped, [](const auto& reason) { return reason.second == 0; });
  graph.lines = std::ssize(graph.facts) + std::ssize(aside.loops) + std::ssize(valid) + std::ssize(test);
  for (const auto& [reason, count] : graph.dropped) graph.lines += count;
  return graph;
}

}  // namespace kgtrain
