#pragma once

#include <filesystem>
#include <vector>

#include "cluster/collectives/over_ranks.h"
#include "models/planner/planner.h"
#include "shards/parameter_store.h"
#include "text/datasets/webnlg.h"

namespace kgtrain {

// For each graph, the order in which to mention its triples: always a permutation. Collective.
std::vector<Indices> plan_orders(Group& world, Planner& planner, ParameterStore& store,
                                 const std::vector<GraphEntry>& graphs);

void reorder(GraphEntry& graph, const Indices& order);

// The planner of a complete stage. Both calls are collective.
class TrainedPlanner {
 public:
  TrainedPlanner(Group& world, const std::filesystem::path& planner_stage, at::Device device);

  // Reorders each graph's triples.
  void put_in_order(std::vector<GraphEntry>& graphs);

 private:
  Planner planner_;
  ParameterStore store_;
};

// Where a planner stage keeps its words, one a line.
std::filesystem::path planner_vocabulary_file(const std::filesystem::path& planner_stage);

}  // namespace kgtrain
