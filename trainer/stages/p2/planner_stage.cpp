#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>
#include <set>

#include "base/files.h"
#include "base/log.h"
#include "inference/planning.h"
#include "models/weight_import.h"
#include "trainer/neural/neural_learner.h"
#include "trainer/stages/p2/graph_splits.h"
#include "trainer/stages/p2/planner_dataset.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// The orders of a graph's texts that are whole plans. A text without annotation counts as following the file.
std::set<Indices> right_plans(const GraphEntry& graph) {
  std::set<Indices> plans;
  for (const Verbalisation& text : graph.texts) {
    Indices plan(text.order.begin(), text.order.end());
    for (std::int64_t i = 0; text.order.empty() && i < std::ssize(graph.triples); ++i) plan.push_back(i);
    if (plan.size() == graph.triples.size()) plans.insert(plan);
  }
  return plans;
}

double exact_order_accuracy(const std::vector<GraphEntry>& graphs, const std::vector<Indices>& plans) {
  double right = 0;
  for (std::size_t i = 0; i < graphs.size(); ++i) right += right_plans(graphs[i]).contains(plans[i]) ? 1 : 0;
  return right / std::ssize(graphs);
}

// The accuracy of the file's order, and the expected accuracy of a random one.
nlohmann::json baselines(const std::string& split, const std::vector<GraphEntry>& graphs) {
  double file = 0, random = 0;
  for (const GraphEntry& graph : graphs) {
    for (const Indices& plan : right_plans(graph)) {
      file += std::ranges::is_sorted(plan) ? 1 : 0;
      random += 1 / std::tgamma(std::ssize(plan) + 1);
    }
  }
  return {{split + "_file_order_accuracy", file / std::ssize(graphs)},
          {split + "_random_order_accuracy", random / std::ssize(graphs)}};
}

std::vector<GraphEntry> read_graphs_to_plan(const GraphSplits& splits, const std::string& split) {
  std::vector<GraphEntry> graphs = splits.read(split);
  if (!splits.is_release()) require_texts(graphs);
  std::erase_if(graphs, [](const GraphEntry& graph) { return graph.triples.size() < 2; });
  return graphs;
}

// In a user's file, a text without a plan is taken to mention its triples as they are listed.
std::vector<GraphEntry> read_graphs_to_learn(const GraphSplits& splits) {
  std::vector<GraphEntry> graphs = read_graphs_to_plan(splits, "train");
  std::int64_t planned = 0, assumed = 0;
  for (GraphEntry& graph : graphs) {
    for (Verbalisation& text : graph.texts) {
      if (text.order.empty() && !splits.is_release()) {
        text.order.resize(graph.triples.size());
        std::iota(text.order.begin(), text.order.end(), 0);
        ++assumed;
      }
      planned += text.order.empty() ? 0 : 1;
    }
  }
  const std::filesystem::path source = splits.files().front();
  log_count(source, assumed, "texts without an `order`, taken to follow their triples as listed");
  if (planned > 0) return graphs;
  if (splits.is_release()) {
    throw InputError({{source},
                      "no text of two or more triples has a <sortedtripleset>",
                      "use the enriched WebNLG release"});
  }
  throw InputError({{source},
                    "no graph has two or more triples to put in order",
                    "leave out this stage, and give the realizer `order: file`"});
}

class PlannerStage final : public Stage {
 public:
  explicit PlannerStage(const StageSetup& setup)
      : setup_(setup),
        splits_(setup),
        score_test_(setup.config.flag("score_test", false)),
        training_(read_training_settings(
            setup, {.epochs = 3, .batch_size = 100, .learning_rate = 1e-3, .optimizer = {.clip_norm = 0}})) {
    if (score_test_ && !splits_.is_release())
      setup.config.reject("score_test", "only a release has a test split", "remove it");
  }

  StageInputs inputs() const override { return {.files = splits_.files()}; }

  std::optional<BatchShape> batch_shape() const override { return BatchShape{training_.batch_size}; }

  std::optional<StepTraits> step_traits() const override { return training_.step_traits(); }

  void check_files() const override {
    read_graphs_to_learn(splits_);
    read_graphs_to_plan(splits_, "dev");
    if (score_test_) read_graphs_to_plan(splits_, "test");
  }

  nlohmann::json run(StageContext& context) override {
    Group& world = context.world;
    const DeviceAndPrecision compute{context.compute.device, at::kFloat};
    PlannerDataset train(read_graphs_to_learn(splits_), compute.device);
    const std::vector<GraphEntry> dev = read_graphs_to_plan(splits_, "dev");
    const std::vector<GraphEntry> test =
        score_test_ ? read_graphs_to_plan(splits_, "test") : std::vector<GraphEntry>();
    if (world.rank() == 0) {
      const std::filesystem::path file = planner_vocabulary_file(setup_.folder());
      create_folder(file.parent_path());
      replace_file(file, fmt::format("{}\n", fmt::join(train.vocabulary(), "\n")));
    }

    Planner& planner = train.planner();
    const Layout layout = choose_layout(world, planner.footprint(most_tokens_at_once(train, training_)),
                                        context.layout, compute);
    log_info(fmt::format("{}: {} orders ({} texts have none), {} examples, fp32, {}", setup_.name,
                         train.orders(), train.skipped_texts(), train.size(), describe(layout)));
    ParameterStore store(world, planner.blocks(), compute, layout);
    const RandomKey seed = RandomKey(setup_.seed).with(setup_.name);
    NeuralLearner::Hooks hooks{
        .initialise = [&](ParameterStore& weights) { weights.fill(random_weights(seed)); }};
    if (!dev.empty()) {
      hooks.evaluate = [&](NeuralLearner& /*learner*/) {
        return Scores{{"dev_accuracy", exact_order_accuracy(dev, plan_orders(world, planner, store, dev))}};
      };
    }
    NeuralLearner learner(store, train, training_, seed, hooks);
    LoopPlan plan = learner.plan();
    if (!dev.empty()) plan.best_by = "dev_accuracy";
    plan.lower_is_better = false;

    nlohmann::json result = context.loop.train(learner, plan).scores;
    result.update({{"orders", train.orders()},
                   {"texts_without_order", train.skipped_texts()},
                   {"train_examples", train.size()},
                   {"dev_graphs", dev.size()},
                   {"words", train.vocabulary().size()}});
    if (!dev.empty()) result.update(baselines("dev", dev));
    if (!test.empty()) {
      result.update(baselines("test", test));
      result["test_graphs"] = test.size();
      result["test_accuracy"] = exact_order_accuracy(test, plan_orders(world, planner, store, test));
    }
    return result;
  }

 private:
  StageSetup setup_;
  GraphSplits splits_;
  bool score_test_;
  TrainingSettings training_;
};

}  // namespace

std::unique_ptr<Stage> make_planner_stage(const StageSetup& setup) {
  return std::make_unique<PlannerStage>(setup);
}

}  // namespace kgtrain
