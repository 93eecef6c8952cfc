#include <fmt/format.h>

#include "shards/memory_budget.h"
#include "trainer/seq2seq/seq2seq_stage.h"
#include "trainer/stages/kg_bart/masked_sets.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// Five of ConceptNet's entities.
constexpr ExampleLengths kDrawnSetLengths{
    .mean = 30, .target_share = 0.5, .longest_source = 39, .longest_target = 39};

class PretrainStage final : public Seq2SeqStage {
 public:
  explicit PretrainStage(const StageSetup& setup)
      : Seq2SeqStage(setup, {.model = "facebook/bart-base",
                             .training = kg_bart_training(),
                             .lengths = kDrawnSetLengths,
                             .has_references = false}),
        sets_(setup.config.integer("sets", 200000, {.min = 1})),
        dev_sets_(setup.config.integer("dev_sets", 1000, {.min = 0})),
        set_size_(setup.config.integer("set_size", 5, {.min = 1, .max = 4096})) {
    manifest().with_neighbours = false;
    if (manifest().transe_stage.empty())
      manifest().transe_stage = read_stage(setup.require_earlier("transe"));
  }

 private:
  Data load(const Tools& tools) override {
    const std::optional<std::int64_t> mask_token = tools.tokenizer.find("<mask>");
    if (tools.encoder.is_for_decoder_only())
      setup().config.reject("model", "pretraining needs a model with an encoder", "use a BART model");
    if (!mask_token) setup().config.reject("model", "its vocabulary has no <mask>", "use a BART model");
    const auto source = std::make_shared<MaskedSets>(tools.concepts.embeddings().pretraining_entities(),
                                                     tools.encoder, *mask_token, set_size_);
    const std::int64_t entities = std::ssize(source->entities);
    if (entities < set_size_) {
      setup().config.reject("set_size", fmt::format("only {} entities can be drawn", entities),
                            "lower it, or ground more concept sets");
    }
    check_memory(tools.context);
    const auto drawn = [&](const char* split, std::int64_t count) {
      return Examples{count,
                      [this, source, key = seed().with(split)](std::int64_t index, RandomKey mask_key) {
                        try {
                          return source->draw(key.with(index), mask_key);
                        } catch (const InputError& too_long) {
                          setup().config.reject("set_size", "a drawn set is too long", too_long.what());
                        }
                      }};
    };
    return {drawn("train sets", sets_),
            drawn("dev sets", dev_sets_),
            {{"entities", entities}},
            [source, key = seed().with("permuted vectors")](const Sampler& held_out) {
              return source->recovery(held_out, key);
            }};
  }

  // Sets are drawn when they are needed, but an epoch has a place for each, and a batch their costs. The dev
  // sets are held whole, with their outputs.
  void check_memory(const StageContext& context) const {
    const MemoryBudget budget(context.world, context.compute.device, configured_memory(context.layout));
    const auto check = [&](const char* key, std::int64_t sets, double bytes_each) {
      const MemoryNeed need{.host = bytes_each * static_cast<double>(sets)};
      if (budget.share(need) <= 0.5) return;
      setup().config.reject(
          key, fmt::format("{} sets need {}, of which the model keeps half", sets, budget.shortage(need)),
          "lower it");
    };
    check("sets", sets_, sizeof(std::int64_t));
    check("batch_size", std::min(batch_shape().value_or(BatchShape()).examples, sets_), 128);
    check("dev_sets", dev_sets_, 512 * (1 + static_cast<double>(set_size_)));
  }

  std::int64_t sets_;
  std::int64_t dev_sets_;
  std::int64_t set_size_;
};

}  // namespace

std::unique_ptr<Stage> make_pretrain_stage(const StageSetup& setup) {
  if (setup.config.choice("objective", {"masks", "sentences"}) == "sentences")
    return make_sentence_pretraining(setup);
  return std::make_unique<PretrainStage>(setup);
}

}  // namespace kgtrain
