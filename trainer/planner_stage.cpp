#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "inference/planning.h"
#include "models/weight_import.h"
#include "trainer/neural_learner.h"
#include "trainer/planner_dataset.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// The share of graphs whose plan is the order of one of their texts. A text without annotation counts as
// following the file.
double exact_order_accuracy(const std::vector<GraphEntry>& graphs, const std::vector<Indices>& plans) {
  double right = 0;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    const auto follows_plan = [&](const Verbalisation& text) {
      return text.order.empty() ? std::ranges::is_sorted(plans[i]) : std::ranges::equal(text.order, plans[i]);
    };
    if (std::ranges::any_of(graphs[i].texts, follows_plan)) ++right;
  }
  return right / std::ssize(graphs);
}

class PlannerStage final : public Stage {
 public:
  explicit PlannerStage(const StageSetup& setup)
      : setup_(setup),
        release_(setup.data_file("webnlg")),
        training_(read_training_settings(
            setup.config,
            {.epochs = 3, .batch_size = 100, .learning_rate = 1e-3, .optimizer = {.clip_norm = 0}})) {}

  StageInputs inputs() const override { return {.files = {release_}}; }

  nlohmann::json run(StageContext& context) override {
    Group& world = context.world;
    const Compute compute{context.compute.device, at::kFloat};
    PlannerDataset train(read_webnlg_split(release_, "train"), compute.device);
    if (train.size() == 0) {
      throw InputError({{release_},
                        "no text of two or more triples has a <sortedtripleset>",
                        "use the enriched WebNLG release"});
    }
    std::vector<GraphEntry> dev = read_webnlg_split(release_, "dev");
    std::erase_if(dev, [](const GraphEntry& graph) { return graph.triples.size() < 2; });
    if (world.rank() == 0) {
      const std::filesystem::path file = planner_vocabulary_file(setup_.folder());
      create_folder(file.parent_path());
      replace_file(file, fmt::format("{}\n", fmt::join(train.vocabulary(), "\n")));
    }

    Planner& planner = train.planner();
    const Layout layout =
        choose_layout(world, {.block_sizes = {planner.blocks().front().size()}}, context.layout, compute);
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
    NeuralLearner learner(world, store, train, training_, seed, hooks);
    LoopPlan plan = learner.plan();
    if (!dev.empty()) plan.best_by = "dev_accuracy";
    plan.lower_is_better = false;

    nlohmann::json result = context.loop.train(learner, plan).scores;
    result.update({{"orders", train.orders()},
                   {"texts_without_order", train.skipped_texts()},
                   {"train_examples", train.size()},
                   {"dev_graphs", dev.size()},
                   {"words", train.vocabulary().size()}});
    return result;
  }

 private:
  StageSetup setup_;
  std::filesystem::path release_;
  TrainingSettings training_;
};

}  // namespace

std::unique_ptr<Stage> make_planner_stage(const StageSetup& setup) {
  return std::make_unique<PlannerStage>(setup);
}

}  // namespace kgtrain
