#include "inference/planning.h"

#include <sstream>

#include "base/files.h"
#include "kernels/exact.h"
#include "models/stage_manifest.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kGraphsTogether = 256;

// The best triple that is not yet chosen; the first of equals.
int best_unchosen(const PlanningState& state, const float* scores) {
  int best = -1;
  for (int triple = 0; triple < std::ssize(state.graph->links); ++triple) {
    if (std::ranges::find(state.chosen, triple) == state.chosen.end() &&
        (best < 0 || scores[triple] > scores[best]))
      best = triple;
  }
  return best;
}

std::vector<Indices> plan_batch(Planner& planner, ParameterStore& store,
                                const std::vector<PlannerGraph>& graphs) {
  std::vector<PlanningState> open;
  open.reserve(graphs.size());
  for (const PlannerGraph& graph : graphs) open.push_back({&graph});
  std::vector<Indices> orders(graphs.size());
  while (store.any_needs_weights(!open.empty())) {
    Pass pass(store, Pass::Mode::kInference, open.empty());
    const Tensor scores = planner.scores(pass, open, store.device());
    if (open.empty()) continue;
    const std::vector<float> table = to_vector<float>(scores);
    for (std::int64_t i = 0; i < std::ssize(open); ++i) {
      open[i].chosen.push_back(best_unchosen(open[i], &table[i * scores.size(1)]));
      orders[open[i].graph - graphs.data()].push_back(open[i].chosen.back());
    }
    std::erase_if(
        open, [](const PlanningState& state) { return state.chosen.size() == state.graph->links.size(); });
  }
  return orders;
}

std::vector<std::string> read_vocabulary(const std::filesystem::path& planner_stage) {
  std::vector<std::string> vocabulary;
  std::istringstream lines(read_file(planner_vocabulary_file(planner_stage)));
  for (std::string word; std::getline(lines, word);) vocabulary.push_back(word);
  return vocabulary;
}

}  // namespace

std::vector<Indices> plan_orders(Group& world, Planner& planner, ParameterStore& store,
                                 const std::vector<GraphEntry>& graphs) {
  return map_over_ranks(world, "planning", std::ssize(graphs), inputs_together(kGraphsTogether),
                        [&](const Indices& batch) {
                          std::vector<PlannerGraph> own;
                          own.reserve(batch.size());
                          for (const std::int64_t index : batch)
                            own.push_back(make_planner_graph(graphs[index].triples));
                          return plan_batch(planner, store, own);
                        });
}

TrainedPlanner::TrainedPlanner(Group& world, const std::filesystem::path& planner_stage, at::Device device)
    : planner_(read_vocabulary(planner_stage)),
      store_(world, planner_.blocks(), {device, at::kFloat}, {.ranks = world.size()}) {
  store_.load(world.broadcast([&] { return chosen_checkpoint(planner_stage).string(); }));
}

void TrainedPlanner::put_in_order(std::vector<GraphEntry>& graphs) {
  const std::vector<Indices> orders = plan_orders(store_.world(), planner_, store_, graphs);
  for (std::size_t index = 0; index < graphs.size(); ++index) reorder(graphs[index], orders[index]);
}

void reorder(GraphEntry& graph, const Indices& order) {
  const Triples given = std::exchange(graph.triples, {});
  for (const std::int64_t triple : order) graph.triples.push_back(given[triple]);
}

std::filesystem::path planner_vocabulary_file(const std::filesystem::path& planner_stage) {
  return model_folder(planner_stage) / "vocabulary.txt";
}

}  // namespace kgtrain
