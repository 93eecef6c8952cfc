#include "kg_partition/read/graph_draft.h"

#include <nlohmann/json.hpp>

#include "cluster/activity.h"
#include "cluster/collectives/messages.h"
#include "kg_partition/read/graph_naming.h"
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

// Returns the place to which each name has moved.
std::vector<std::int32_t> sort_names(std::vector<std::string>& names) {
  std::vector<std::pair<std::string, std::int32_t>> numbered;
  numbered.reserve(names.size());
  for (std::string& name : names) numbered.emplace_back(std::move(name), numbered.size());
  std::ranges::sort(numbered);
  std::vector<std::int32_t> places(numbered.size());
  for (std::int32_t place = 0; place < std::ssize(numbered); ++place) {
    places[numbered[place].second] = place;
    names[place] = std::move(numbered[place].first);
  }
  return places;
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

std::int32_t Numbering::find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? -1 : found->second;
}

std::vector<std::string> Numbering::take() {
  ids_ = decltype(ids_)();
  std::deque<std::string> names = std::exchange(names_, {});
  return {std::make_move_iterator(names.begin()), std::make_move_iterator(names.end())};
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

void GraphDraft::note_spellings(const Node& head, const Node& tail) {
  if (head.spelling == tail.spelling) return;
  for (const Node* node : {&head, &tail}) spellings_.id(node->spelling.empty() ? node->name : node->spelling);
}

NodeId GraphDraft::add_node(std::string_view name, Marks marks) {
  const NodeId id = nodes_.id(name);
  if (id == std::ssize(marks_)) marks_.emplace_back();
  marks_[id].tags |= marks.tags;
  marks_[id].is_written |= marks.is_written;
  return id;
}

NodeId GraphDraft::add_node(const Node& node) {
  if (!node.spelling.empty()) spellings_.id(node.spelling);
  return add_node(node.name, {node.tags, node.spelling.empty()});
}

void GraphDraft::gather(Group& group) {
  const auto names = send_to_first(group, [&] { return nodes_.lines(); });
  const auto marks = send_to_first(group, [&] { return pack(marks_); });
  const auto spellings = send_to_first(group, [&] { return spellings_.lines(); });
  const auto relation_names = send_to_first(group, [&] { return relations_.lines(); });
  std::vector<std::vector<std::int32_t>> nodes(group.size()), relations(group.size());
  for (int rank = 1; rank < group.size(); ++rank) {
    const std::vector<Marks> their_marks = unpack<Marks>(marks[rank]);
    for (const std::string_view name : pieces_between(names[rank], "\n"))
      nodes[rank].push_back(add_node(name, their_marks[nodes[rank].size()]));
    for (const std::string_view spelling : pieces_between(spellings[rank], "\n")) spellings_.id(spelling);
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

NameMerges GraphDraft::find_merges() const {
  // Most nodes have one spelling, and need not be remembered.
  std::vector<std::int32_t> counts(marks_.size());
  std::vector<NodeId> nodes;
  for (const std::string& spelling : spellings_.names()) {
    nodes.push_back(nodes_.find(term_of(spelling)));
    if (nodes.back() != kNoNode) ++counts[nodes.back()];
    note_progress();
  }
  NameMerges merges;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const NodeId node = nodes[index];
    const bool is_written = node != kNoNode && marks_[node].is_written;
    if (node != kNoNode && counts[node] == 1 && !is_written) continue;
    const std::string term = term_of(spellings_.names()[index]);
    merges.add(term, spellings_.names()[index]);
    if (is_written) merges.add(term, term);
  }
  return merges;
}

void GraphDraft::renumber(WholeGraph& graph, GraphNaming& naming) {
  graph.names = nodes_.take();
  graph.relations = relations_.take();
  std::vector<std::int64_t> node_uses(graph.names.size()), relation_uses(graph.relations.size());
  for (const auto& [fact, weight] : facts_[static_cast<int>(Split::kTrain)]) {
    ++node_uses[fact.head];
    ++node_uses[fact.tail];
    ++relation_uses[fact.relation];
  }
  naming.name_nodes(graph.names, node_uses);
  naming.name_relations(graph.relations, relation_uses);
  const std::vector<NodeId> nodes = sort_names(graph.names);
  const std::vector<std::int32_t> relations = sort_names(graph.relations);
  graph.tags.resize(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) graph.tags[nodes[node]] = marks_[node].tags;
  for (std::vector<WeightedFact>& facts : facts_) {
    for (auto& [fact, weight] : facts) fact = {nodes[fact.head], relations[fact.relation], nodes[fact.tail]};
  }
  note_progress();
}

WholeGraph GraphDraft::finish(Group& group, GraphNaming& naming) && {
  gather(group);
  if (group.rank() != 0) return {};
  WholeGraph graph{.dropped = {dropped_.begin(), dropped_.end()}, .merges = find_merges()};
  renumber(graph, naming);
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
