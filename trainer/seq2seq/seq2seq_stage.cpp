#include "trainer/seq2seq/seq2seq_stage.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/log.h"
#include "hub/hub.h"
#include "models/base_model.h"
#include "models/weight_import.h"
#include "shards/checkpoint/checkpoints.h"
#include "trainer/neural/neural_learner.h"

namespace kgtrain {
namespace {

ArchitectureChanges read_changes(const ConfigSection& config, StageManifest::Input input) {
  ArchitectureChanges changes{.encoder_layers = config.optional_integer("encoder_layers", {.min = 1}),
                              .decoder_layers = config.optional_integer("decoder_layers", {.min = 1}),
                              .dropout = config.optional_number("dropout", {.min = 0, .max = 0.99}),
                              .graph = GraphLayers{},
                              .lora = read_lora(config)};
  if (input == StageManifest::Input::kConcepts) {
    const ConfigSection graph = config.section("graph");
    changes.graph = {graph.flag("encoder", true), graph.flag("decoder", true),
                     graph.choice("mode", {"graft", "replace"}) == "graft"};
  }
  return changes;
}

}  // namespace

TrainingSettings kg_bart_training() {
  return {.learning_rate = 1e-5,
          .warmup = 0.1,
          .decay = TrainingSettings::Decay::kLinear,
          .label_smoothing = 0.1,
          .optimizer = {.rule = {.beta2 = 0.98, .epsilon = 1e-6, .weight_decay = 0.01}}};
}

Seq2SeqStage::Seq2SeqStage(const StageSetup& setup, const Defaults& defaults)
    : setup_(setup),
      manifest_{.input = defaults.input, .exact = setup.pieces > 0},
      model_(setup.model(defaults.model)),
      pretrained_(setup.config.flag("pretrained", true)),
      changes_(read_changes(setup.config, defaults.input)),
      training_(read_training_settings(setup, defaults.training)),
      softmax_over_targets_(setup.config.choice("softmax_over", {"vocabulary", "targets"}) == "targets"),
      selection_(defaults.has_references ? Selection::read(setup.config, defaults.input) : std::nullopt),
      usual_lengths_(defaults.lengths) {
  training_.label_smoothing =
      setup.config.number("label_smoothing", defaults.training.label_smoothing, {.min = 0, .max = 1});
  if (defaults.input == StageManifest::Input::kConcepts) {
    training_.optimizer.added_rate_multiple =
        setup.config.section("graph").number("rate_multiple", 1, {.min = 0});
  }
  if (changes_.graph->any()) manifest_.transe_stage = read_stage(setup.require_earlier("transe"));
  inputs_.add_model(model_, pretrained_);
}

std::filesystem::path Seq2SeqStage::data_file(const std::string& key, bool required) {
  if (!required && !setup_.config.optional_text(key)) return {};
  return inputs_.files.emplace_back(setup_.data_file(key));
}

std::filesystem::path Seq2SeqStage::read_stage(const std::filesystem::path& folder) {
  return inputs_.stages.emplace_back(folder);
}

void Seq2SeqStage::start_from_stage(const std::filesystem::path& folder) {
  if (training_.init_from.empty()) start_stage_ = read_stage(folder);
}

Seq2SeqStage::Described Seq2SeqStage::describe_model(Group& world, bool is_begun) const {
  Described described{.folder = world.broadcast([&] {
    // So that an unsupported model is refused by its type, not for a tokenizer file that it lacks.
    read_architecture(find_model(model_, ModelFiles::kConfig));
    return find_model(model_, ModelFiles::kDescription).string();
  })};
  // A shared cache may have gained another form of the tokenizer since the stage began.
  described.tokenizer_folder = is_begun ? model_folder(setup_.folder()) : described.folder;
  described.tokenizer = load_tokenizer(described.tokenizer_folder);
  ArchitectureChanges changes = changes_;
  changes.least_vocabulary = described.tokenizer->size();
  const Architecture architecture = read_architecture(described.folder, changes);
  if (changes_.graph->any() && !architecture.graph.any()) {
    setup_.config.reject("model", "graph layers need a BART model",
                         "choose one, or set graph: {encoder: false, decoder: false}");
  }
  described.model = make_seq2seq(architecture);
  return described;
}

// `start` is the stage whose adapters step 1 takes, if any.
void Seq2SeqStage::settle_base(Group& world, const LowRank& lora, const std::filesystem::path& start) {
  const BaseModel& base =
      manifest_.base.emplace(identify_base(world, model_, pretrained_, lora, setup_.seed));
  if (start.empty() || !has_stage_manifest(start)) return;
  const std::optional<BaseModel> earlier = read_stage_manifest(start).base;
  if (earlier && earlier->lora == lora && earlier->digest == base.digest &&
      (base.is_pretrained() || earlier->seed == base.seed))
    return;
  setup_.config.reject(
      "lora",
      fmt::format("this stage starts from {}, which has no such adapters on the same model", start.string()),
      "give both the same `model` and `lora`, or export that stage and name the export as `model`");
}

Footprint Seq2SeqStage::footprint_for(const Seq2Seq& model, const ExampleLengths& lengths,
                                      const DeviceAndPrecision& compute) const {
  const std::int64_t tokens =
      training_.tokens_at_once(lengths.mean, lengths.longest_source + lengths.longest_target);
  return footprint_of(model, {tokens, lengths, training_.recompute}, compute);
}

std::optional<Footprint> Seq2SeqStage::footprint(Group& world, const DeviceAndPrecision& compute) const {
  return footprint_for(*describe_model(world, false).model, usual_lengths_, compute);
}

std::optional<BatchShape> Seq2SeqStage::batch_shape() const {
  return BatchShape{training_.batch_size, usual_lengths_.mean, training_.micro_batch_tokens};
}

nlohmann::json Seq2SeqStage::run(StageContext& context) {
  Group& world = context.world;
  const bool is_begun = !world
                             .broadcast([&] {
                               return std::string(has_stage_manifest(setup_.folder()) &&
                                                          !checkpoint_steps(setup_.folder()).empty()
                                                      ? "begun"
                                                      : "");
                             })
                             .empty();
  const Described described = describe_model(world, is_begun);
  Seq2Seq& model = *described.model;
  if (is_begun) manifest_.spelling = read_stage_manifest(setup_.folder()).spelling;

  TrainingSettings training = training_;
  if (!start_stage_.empty()) training.init_from = start_stage_;
  if (changes_.lora) settle_base(world, *changes_.lora, is_begun ? "" : training.init_from);
  if (selection_) selection_->try_metric(world, context.compute.device);

  ConceptSource concepts(world, manifest_, model.architecture(), context.compute);
  const ExampleEncoder encoder(model.architecture(), *described.tokenizer, manifest_.spelling);
  Data data = load({context, *described.tokenizer, encoder, concepts});
  if (selection_) {
    if (data.dev_inputs.empty())
      setup_.config.reject("select_by", "there is no dev data to score", "give the stage some");
    data.dev_inputs = selection_->thin_out(std::move(data.dev_inputs));
  }
  ExampleLengths lengths = usual_lengths_;
  if (context.compute.device.is_cuda() || training_.pieces > 0) {
    lengths = data.train.lengths();
    log_info(
        fmt::format("{}: an example has {:.1f} tokens on average, {:.0f}% of them the target's; the longest "
                    "source has {}, and the longest target {}",
                    setup_.name, lengths.mean, 100 * lengths.target_share, lengths.longest_source,
                    lengths.longest_target));
  }
  const Footprint footprint = footprint_for(model, lengths, context.compute);
  const Layout layout = choose_layout(world, footprint, context.layout, context.compute);
  log_info(fmt::format("{}: {}, {:.1f}M parameters{}, {} examples, {}", setup_.name, model_,
                       footprint.parameters() / 1e6, changes_.lora ? " in adapters" : "", data.train.count,
                       describe(layout)));
  if (world.rank() == 0)
    write_stage_manifest(setup_.folder(), manifest_, model.architecture(), described.tokenizer_folder);

  Seq2SeqDataset train(model, data.train, concepts.lookup(), training_.label_smoothing,
                       context.compute.device);
  if (softmax_over_targets_) data.counts["softmax_tokens"] = train.narrow_softmax_to_targets();
  Seq2SeqDataset dev(model, data.dev, concepts.lookup(), 0, context.compute.device);
  NeuralLearner::Hooks hooks{.initialise = [&](ParameterStore& empty) {
    if (!pretrained_ || changes_.lora) return empty.fill(random_weights(seed()));
    empty.fill(published_weights(
        model.architecture(), model.blocks(),
        world.broadcast([&] { return find_model(model_, ModelFiles::kAll).string(); }), seed()));
  }};
  ParameterStore store(world, model.blocks(), context.compute, layout);
  if (const std::optional<BaseModel>& base = manifest_.base) {
    const std::string folder =
        world.broadcast([&] { return pretrained_ ? find_model(model_, ModelFiles::kAll).string() : ""; });
    store.fill_frozen(base_weights(*base, folder, model));
    data.counts["frozen_parameters"] = footprint.frozen_parameters();
  }
  if (dev.size() > 0) {
    const Sampler sampler{{model, store, concepts.lookup()}, *described.tokenizer, data.dev};
    hooks.samples = sampler;
    hooks.evaluate = [&, sampler](NeuralLearner& learner) {
      Scores scores = data.score ? data.score(sampler) : Scores{};
      scores["dev_loss"] = learner.mean_loss(dev);
      if (selection_) {
        const MemoryBudget budget(world, context.compute.device, configured_memory(context.layout));
        scores[selection_->score_name()] =
            selection_->score(sampler.loaded, sampler.tokenizer, data.dev_inputs, context.compute, budget);
      }
      return scores;
    };
  }
  NeuralLearner learner(store, train, training, seed(), hooks);
  LoopPlan plan = learner.plan();
  if (dev.size() > 0) plan.best_by = selection_ ? selection_->score_name() : "dev_loss";
  plan.lower_is_better = !selection_ || selection_->lower_is_better();

  nlohmann::json result = context.loop.train(learner, plan).scores;
  result.update(data.counts);
  result.update({{"parameters", footprint.parameters()},
                 {"train_examples", train.size()},
                 {"dev_examples", dev.size()}});
  return result;
}

}  // namespace kgtrain
