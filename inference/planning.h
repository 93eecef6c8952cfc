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

// Reorders each graph's triples with the planner of that stage's folder. Collective.
void apply_planner(Group& world, const std::filesystem::path& planner_stage, at::Device device,
                   std::vector<GraphEntry>& graphs);

// Where a planner stage keeps its words, one a line.
std::filesystem::path planner_vocabulary_file(const std::filesystem::path& planner_stage);

}  // namespace kgtrain
