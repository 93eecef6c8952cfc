#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "base/log.h"
#include "kg_partition/embedding/link_prediction.h"
#include "kg_partition/embedding/transe_memory.h"
#include "kg_partition/embedding/vector_file.h"
#include "kg_partition/grounding/grounding.h"
#include "shards/checkpoint/checkpoints.h"
#include "trainer/loop/learner.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr double kDefaultEpochs = 20;
constexpr std::int64_t kDefaultHoldOut = 1000;

class TranseLearner final : public Learner {
 public:
  TranseLearner(const TranseData& data, Transe& model, std::int64_t steps, fs::path init_from)
      : data_(data), model_(model), steps_(steps), init_from_(std::move(init_from)) {}

  void initialise() override {
    model_.initialise();
    if (init_from_.empty()) return;
    const fs::path checkpoint = chosen_checkpoint(init_from_);
    log_info(fmt::format("{} of {} entities start from {}", model_.import_rows(checkpoint),
                         model_.entities().total_rows(), checkpoint.string()));
  }

  StepReport step(std::int64_t number) override {
    const TranseSettings& settings = model_.settings();
    const double done = settings.decays ? static_cast<double>(number - 1) / static_cast<double>(steps_) : 0;
    const double learning_rate = settings.learning_rate * (1 - done);
    const Transe::Step step = model_.step(number, learning_rate);
    // Three products, or as many passes of subtractions, over every pair of a positive and a negative.
    const auto pairs = static_cast<double>(settings.batch_size * settings.negatives);
    return {.loss = step.loss,
            .grad_norm = step.grad_norm,
            .learning_rate = learning_rate,
            .examples = settings.batch_size,
            .flops = 6 * pairs * static_cast<double>(settings.dimensions),
            .own_share = step.own_share};
  }

  std::vector<LogicalTensor> state() override { return model_.state(); }

  std::map<std::string, double> evaluate() override {
    return score_link_prediction(data_, model_, data_.held_out());
  }

 private:
  const TranseData& data_;
  Transe& model_;
  std::int64_t steps_;
  fs::path init_from_;
};

// Returns how many there are. Collective.
std::int64_t warn_of_untrained(const TranseData& data, const std::vector<Fact>& facts, const char* split) {
  const std::vector<Fact> untrained = data.with_untrained_entity(facts);
  if (untrained.empty()) return 0;
  const Fact& first = untrained.front();
  const std::vector<std::string> ends = data.graph().fetch_names({first.head, first.tail});
  log_warning(fmt::format(
      "{} of {} {} triples have an entity that is never trained, such as '{} | {} | {}'; they count in the "
      "scores",
      untrained.size(), facts.size(), split, ends[0], data.graph().relations()[first.relation], ends[1]));
  return std::ssize(untrained);
}

class TranseStage final : public Stage {
 public:
  explicit TranseStage(const StageSetup& setup)
      : config_(setup.config),
        folder_(setup.folder()),
        graph_folder_(setup.require_earlier("graph")),
        all_triples_(setup.config.choice("triples", {"paths", "all"}) == "all"),
        ground_folder_(all_triples_ ? setup.find_earlier("ground") : setup.require_earlier("ground")),
        key_(RandomKey(setup.seed).with("transe")),
        settings_(read_transe_settings(setup.config)),
        steps_(setup.config.optional_integer("steps", {1})),
        epochs_(steps_ ? setup.config.optional_number("epochs")
                       : setup.config.number("epochs", kDefaultEpochs, {0, 1e9})),
        hold_out_(setup.config.integer("hold_out", kDefaultHoldOut, {0})),
        evaluate_every_(setup.config.integer("evaluate_every", 0, {0})),
        init_from_(setup.config.optional_text("init_from").value_or("")) {
    settings_.pieces = setup.pieces;
  }

  StageInputs inputs() const override {
    StageInputs inputs{.stages = {graph_folder_}};
    if (!ground_folder_.empty()) inputs.stages.push_back(ground_folder_);
    return inputs;
  }

  std::optional<StepTraits> step_traits() const override {
    return StepTraits{.schedule_keys = {"steps", "epochs", "learning_rate", "decay", "evaluate_every"},
                      .init_from = init_from_};
  }

  nlohmann::json run(StageContext& context) override {
    const GraphShard graph(context.world, graph_folder_);
    std::optional<std::vector<std::uint8_t>> selected;
    if (!all_triples_) selected = StoredGrounding(graph, ground_folder_).selected_edges();
    if (selected && !(graph.aside().valid.empty() && graph.aside().test.empty()))
      log_warning("the graph's `valid` and `test` triples are scored only with `triples: all`");
    const TranseData data(graph, std::move(selected), hold_out_, key_.with("hold-out"));
    log_info(fmt::format("{} triples over {} entities; {} more held out", data.size(),
                         data.entities().nodes().size(), data.held_out().size()));
    const std::int64_t untrained_held_out = warn_of_untrained(data, data.held_out(), "valid");
    const std::int64_t untrained_test = warn_of_untrained(data, data.test(), "test");

    const at::Device device = context.compute.device;
    check_transe_memory(data, settings_, device,
                        MemoryBudget(context.world, device, configured_memory(context.layout)), config_);
    Transe model(data, settings_, key_, device);
    const std::int64_t steps = count_steps(data.size());
    TranseLearner learner(data, model, steps, init_from_);
    const LoopResult trained = context.loop.train(learner, {.steps = steps,
                                                            .evaluate_every = evaluate_every_,
                                                            .best_by = data.held_out().empty() ? "" : "mrr",
                                                            .lower_is_better = false});
    write_vectors(data, model, {graph_folder_.filename(), ground_folder_.filename()}, folder_);

    nlohmann::json result = trained.scores;
    result.update({{"triples", data.size()},
                   {"held_out", data.held_out().size()},
                   {"untrained_held_out", untrained_held_out},
                   {"untrained_test", untrained_test},
                   {"entities", data.entities().nodes().size()},
                   {"dimensions", settings_.dimensions},
                   {"steps", steps},
                   {"traffic_bytes", model.traffic(1)}});
    for (const auto& [name, score] : score_link_prediction(data, model, data.test())) {
      result["test_" + name] = score;
      log_info(fmt::format("test {} {:.4f}", name, score));
    }
    return result;
  }

 private:
  // `steps` wins over `epochs`, so that one override shortens a run.
  std::int64_t count_steps(std::int64_t triples) const {
    if (steps_) return *steps_;
    return std::max<std::int64_t>(1,
                                  std::ceil(*epochs_ * static_cast<double>(triples) / settings_.batch_size));
  }

  ConfigSection config_;
  fs::path folder_;
  fs::path graph_folder_;
  bool all_triples_;
  fs::path ground_folder_;
  RandomKey key_;
  TranseSettings settings_;
  std::optional<std::int64_t> steps_;
  std::optional<double> epochs_;
  std::int64_t hold_out_;
  std::int64_t evaluate_every_;
  fs::path init_from_;
};

}  // namespace

std::unique_ptr<Stage> make_transe_stage(const StageSetup& setup) {
  return std::make_unique<TranseStage>(setup);
}

}  // namespace kgtrain
