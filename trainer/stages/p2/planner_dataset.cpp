#include "trainer/stages/p2/planner_dataset.h"

#include <set>

namespace kgtrain {

PlannerDataset::PlannerDataset(const std::vector<GraphEntry>& entries, at::Device device) : device_(device) {
  for (const GraphEntry& entry : entries) {
    if (entry.triples.size() < 2) continue;
    for (const Verbalisation& text : entry.texts) {
      if (text.order.empty()) {
        ++skipped_texts_;
      } else {
        add_order(entry.triples, text.order);
      }
    }
  }
  std::set<std::string> words;
  for (const PlannerGraph& graph : graphs_) {
    for (const std::vector<std::string>& node : graph.nodes) words.insert(node.begin(), node.end());
  }
  vocabulary_.assign(words.begin(), words.end());
  planner_ = std::make_unique<Planner>(vocabulary_);
}

void PlannerDataset::add_order(const Triples& triples, const std::vector<int>& order) {
  // A text that leaves triples out teaches the order of the rest. The network is blind to the order in which
  // triples are listed, so they can be listed as they are mentioned.
  Triples mentioned;
  for (const int triple : order) mentioned.push_back(triples[triple]);
  PlanningState state{&graphs_.emplace_back(make_planner_graph(mentioned))};
  for (int next = 0; next < std::ssize(mentioned); ++next) {
    choices_.push_back({state, next});
    state.chosen.push_back(next);
  }
}

ExampleCost PlannerDataset::cost(std::int64_t example) const {
  const PlannerGraph& graph = *choices_[example].state.graph;
  return {.tokens = std::ssize(graph.nodes), .labels = 1, .flops = planner_->training_flops(graph)};
}

Tensor PlannerDataset::loss(Pass& pass, const MicroBatch& batch) {
  std::vector<PlanningState> states;
  std::vector<std::int64_t> next;
  for (const std::int64_t example : batch.examples) {
    states.push_back(choices_[example].state);
    next.push_back(choices_[example].next);
  }
  return planner_->loss(pass, states, next, batch.label_weight, device_);
}

}  // namespace kgtrain
