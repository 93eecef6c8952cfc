#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "base/log.h"
#include "hub/hub.h"
#include "inference/csqa/answering.h"
#include "models/weight_import.h"
#include "trainer/neural/neural_learner.h"
#include "trainer/stages/csqa/choice_results.h"
#include "trainer/stages/csqa/context_files.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

// Roughly CommonsenseQA's, for plans that read no data.
constexpr double kUsualChoices = 5;
constexpr ExampleLengths kChoiceLengths{.mean = 25, .longest_source = 128};

class ChoiceDataset final : public Dataset {
 public:
  ChoiceDataset(RobertaForMultipleChoice& model, std::vector<ChoiceExample> questions, at::Device device)
      : model_(model), questions_(std::move(questions)), device_(device) {}

  std::int64_t size() const override { return std::ssize(questions_); }

  ExampleLengths choice_lengths() const {
    ExampleLengths lengths;
    double tokens = 0;
    double choices = 0;
    for (const ChoiceExample& question : questions_) {
      tokens += question.tokens();
      choices += std::ssize(question.choices);
      for (const TokenIds& choice : question.choices)
        lengths.longest_source = std::max(lengths.longest_source, std::ssize(choice));
    }
    lengths.mean = tokens / choices;
    return lengths;
  }

  ExampleCost cost(std::int64_t example) const override {
    const ChoiceExample& question = questions_[example];
    return {.tokens = question.tokens(), .labels = 1, .flops = model_.training_flops(question)};
  }

  Tensor loss(Pass& pass, const MicroBatch& batch) override {
    std::vector<const ChoiceExample*> own;
    own.reserve(batch.examples.size());
    for (const std::int64_t example : batch.examples) own.push_back(&questions_[example]);
    return model_.loss(pass, own, batch.keys, batch.label_weight, device_);
  }

 private:
  RobertaForMultipleChoice& model_;
  std::vector<ChoiceExample> questions_;
  at::Device device_;
};

// The folder of the earlier stage that `key` names; empty if the key is absent.
fs::path named_stage(const StageSetup& setup, const char* key, const std::string& task) {
  const std::optional<std::string> name = setup.config.optional_text(key);
  if (!name) return {};
  if (std::ranges::count(setup.earlier, std::pair(*name, task)) == 0) {
    setup.config.reject(key, fmt::format("'{}' is not an earlier stage of the task '{}'", *name, task),
                        "name one, or set this key to null");
  }
  return setup.output / *name;
}

// RoBERTa answers multiple-choice questions, with or without a sentence of context for each choice.
class MultipleChoiceStage final : public Stage {
 public:
  explicit MultipleChoiceStage(const StageSetup& setup)
      : setup_(setup),
        model_(setup.model("FacebookAI/roberta-base")),
        pretrained_(setup.config.flag("pretrained", true)),
        dropout_(setup.config.optional_number("dropout", {.min = 0, .max = 0.99})),
        frozen_layers_(setup.config.integer("frozen_layers", 0, {.min = 0})),
        lora_(read_lora(setup.config)),
        context_stage_(named_stage(setup, "context", "context")),
        baseline_(named_stage(setup, "baseline", "multiple_choice")),
        train_(find_split("train")),
        dev_(find_split("dev")),
        training_(read_training_settings(
            setup, {.batch_size = 16,
                    .micro_batch_tokens = 6144,
                    .learning_rate = 2e-5,
                    .warmup = 0.1,
                    .decay = TrainingSettings::Decay::kLinear,
                    .optimizer = {.rule = {.beta2 = 0.98, .epsilon = 1e-6, .weight_decay = 0.01}}})) {
    if (lora_ && frozen_layers_ > 0)
      setup.config.reject("frozen_layers", "with `lora` all layers are frozen", "set frozen_layers to 0");
    if (training_.patience) {
      setup.config.reject("patience", "this task reports its last step, so that dev chooses nothing",
                          "leave it out, and set epochs or steps");
    }
    if (train_.contexts.empty() != dev_.contexts.empty()) {
      setup.config.reject(dev_.contexts.empty() ? "train_context" : "dev_context",
                          "only one split has context", "set both train_context and dev_context");
    }
  }

  StageInputs inputs() const override {
    StageInputs inputs{.files = {train_.questions, dev_.questions}};
    inputs.add_model(model_, pretrained_, ModelKind::kEncoder);
    if (!context_stage_.empty()) {
      inputs.stages.push_back(context_stage_);
    } else if (!train_.contexts.empty()) {
      inputs.files.insert(inputs.files.end(), {train_.contexts, dev_.contexts});
    }
    if (!baseline_.empty()) inputs.stages.push_back(baseline_);
    return inputs;
  }

  std::optional<StepTraits> step_traits() const override {
    StepTraits traits = training_.step_traits();
    traits.has_frozen_weights = frozen_layers_ > 0 || lora_;
    return traits;
  }

  void check_files() const override {
    for (const Split& split : {train_, dev_}) {
      const std::vector<Question> questions = read_questions(split.questions);
      if (context_stage_.empty() && !split.contexts.empty()) read_contexts(split.contexts, questions);
    }
  }

  std::optional<Footprint> footprint(Group& world, const DeviceAndPrecision& compute) const override {
    return footprint_for(*describe_model(find(world, ModelFiles::kDescription)), kChoiceLengths, compute);
  }

  std::optional<BatchShape> batch_shape() const override {
    return BatchShape{training_.batch_size, kUsualChoices * kChoiceLengths.mean,
                      training_.micro_batch_tokens};
  }

  nlohmann::json run(StageContext& context) override {
    Group& world = context.world;
    const fs::path folder = find(world, ModelFiles::kDescription);
    const std::unique_ptr<RobertaForMultipleChoice> model = describe_model(folder);
    const std::unique_ptr<Tokenizer> tokenizer = load_tokenizer(folder);
    if (tokenizer->size() > model->architecture().vocabulary) {
      throw InputError(
          {{folder}, "the tokenizer has more tokens than vocab_size", "use the model's own files"});
    }
    const auto frame = [&](const Split& split, const std::vector<Question>& questions) {
      return encode_questions(
          questions,
          split.contexts.empty() ? std::vector<std::string>() : read_contexts(split.contexts, questions),
          *tokenizer, model->architecture());
    };
    ChoiceDataset train(*model, frame(train_, read_questions(train_.questions)), context.compute.device);
    const std::vector<Question> dev = read_questions(dev_.questions);
    const std::vector<ChoiceExample> dev_examples = frame(dev_, dev);
    std::optional<Baseline> baseline;
    if (!baseline_.empty() && world.rank() == 0) baseline = read_baseline(baseline_, dev);

    const Footprint needs = footprint_for(*model, train.choice_lengths(), context.compute);
    const Layout layout = choose_layout(world, needs, context.layout, context.compute);
    log_info(fmt::format("{}: {}, {:.1f}M parameters, {} questions, {}", setup_.name, model_,
                         needs.parameters() / 1e6, train.size(), describe(layout)));
    ParameterStore store(world, model->blocks(), context.compute, layout);
    // Not keyed by the stage's name: stages that are compared start alike and see the same batches.
    const RandomKey seed = RandomKey(setup_.seed).with("multiple_choice");
    std::vector<Answer> answers;
    const auto evaluate = [&](NeuralLearner& /*learner*/) {
      answers = answer_questions(world, *model, store, dev_examples, training_.micro_batch_tokens);
      return score_answers(dev, answers);
    };
    const auto first_weights = [&] {
      return pretrained_ ? published_weights(model->architecture(), model->blocks(),
                                             find(world, ModelFiles::kAll), seed)
                         : random_weights(seed);
    };
    const auto initialise = [&](ParameterStore& empty) { empty.fill(first_weights()); };
    if (frozen_layers_ > 0 || lora_) store.fill_frozen(first_weights());
    NeuralLearner learner(store, train, training_, seed, {initialise, evaluate});
    // The last step's model is reported: choosing the best on dev would flatter its dev accuracy.
    context.loop.train(learner, learner.plan());
    if (answers.empty()) evaluate(learner);  // The job resumed after the last step.
    if (world.rank() != 0) return nlohmann::json::object();

    nlohmann::json result = record_answers(setup_, dev, answers, baseline);
    result.update(
        {{"parameters", needs.parameters()}, {"train_examples", train.size()}, {"dev_examples", dev.size()}});
    return result;
  }

 private:
  struct Split {
    fs::path questions;
    fs::path contexts;  // Perhaps empty.
  };

  Split find_split(const std::string& name) const {
    Split split{setup_.data_file(name)};
    const std::string key = name + "_context";
    if (setup_.config.optional_text(key)) split.contexts = setup_.data_file(key);
    if (context_stage_.empty()) return split;
    if (!split.contexts.empty())
      setup_.config.reject(key, "the context comes from a stage already", "set `context` to null");
    return {split.questions, context_file(context_stage_, name)};
  }

  fs::path find(Group& world, ModelFiles files) const {
    return world.broadcast([&] { return find_model(model_, files).string(); });
  }

  std::unique_ptr<RobertaForMultipleChoice> describe_model(const fs::path& folder) const {
    const Architecture architecture =
        read_architecture(folder, {.dropout = dropout_, .lora = lora_}, ModelKind::kEncoder);
    if (const std::int64_t layers = architecture.encoder.layers(); frozen_layers_ >= layers) {
      setup_.config.reject("frozen_layers", fmt::format("this leaves none of {} layers to train", layers),
                           fmt::format("freeze at most {}", layers - 1));
    }
    return std::make_unique<RobertaForMultipleChoice>(architecture, frozen_layers_);
  }

  Footprint footprint_for(RobertaForMultipleChoice& model, const ExampleLengths& lengths,
                          const DeviceAndPrecision& compute) const {
    const std::int64_t tokens = training_.tokens_at_once(
        kUsualChoices * lengths.mean, std::llround(kUsualChoices * lengths.longest_source));
    return model.footprint({tokens, lengths, training_.recompute}, compute);
  }

  StageSetup setup_;
  std::string model_;
  bool pretrained_;
  std::optional<double> dropout_;
  std::int64_t frozen_layers_;
  std::optional<LowRank> lora_;
  fs::path context_stage_;
  fs::path baseline_;
  Split train_;
  Split dev_;
  TrainingSettings training_;
};

}  // namespace

std::unique_ptr<Stage> make_multiple_choice_stage(const StageSetup& setup) {
  return std::make_unique<MultipleChoiceStage>(setup);
}

}  // namespace kgtrain
