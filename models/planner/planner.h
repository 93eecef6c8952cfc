#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "kernels/ops/linear.h"
#include "shards/memory_plan.h"
#include "shards/pass.h"
#include "text/triples/planner_graph.h"

namespace kgtrain {

// A graph and the triples already chosen from it, in order.
struct PlanningState {
  const PlannerGraph* graph = nullptr;
  std::vector<int> chosen;
};

// The R-GCN of Zhao, Walker and Chaturvedi (2020), which scores the triple to mention next. It computes in
// fp32.
class Planner {
 public:
  // Any other word is unknown.
  explicit Planner(const std::vector<std::string>& vocabulary);

  Blocks& blocks() { return blocks_; }

  // The weighted sum of the cross-entropies of the triples that come next. Runs backward in a training pass.
  Tensor loss(Pass& pass, std::span<const PlanningState> states, const std::vector<std::int64_t>& next,
              double weight, at::Device device);

  // [states, most triples], with the lowest float beyond a graph's own.
  Tensor scores(Pass& pass, std::span<const PlanningState> states, at::Device device);

  double training_flops(const PlannerGraph& graph) const;
  // For a micro-batch of so many nodes.
  Footprint footprint(std::int64_t nodes) const;

 private:
  Tensor forward(std::span<const PlanningState> states, at::Device device) const;

  std::map<std::string, std::int64_t> word_ids_;
  Blocks blocks_;
  Weight words_;
  Linear input_;
  std::vector<Linear> layers_;  // Each has the matrices of all edge types, stacked.
  Linear query_;
};

}  // namespace kgtrain
