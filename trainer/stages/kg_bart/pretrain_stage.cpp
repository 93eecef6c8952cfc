#include <fmt/format.h>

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
      : Seq2SeqStage(
            setup,
            {.model = "facebook/bart-base", .training = kg_bart_training(), .lengths = kDrawnSetLengths}),
        sets_(setup.config.integer("sets", 200000, {.min = 1})),
        dev_sets_(setup.config.integer("dev_sets", 1000, {.min = 0})),
        set_size_(setup.config.integer("set_size", 5, {.min = 1})) {
    manifest().with_neighbours = false;
    if (manifest().transe_stage.empty())
      manifest().transe_stage = read_stage(setup.require_earlier("transe"));
  }

 private:
  Data load(const Tools& tools) override {
    const std::optional<std::int64_t> mask_token = tools.tokenizer.find("<mask>");
    if (!mask_token) setup().config.reject("model", "its vocabulary has no <mask>", "use a BART model");
    const auto source = std::make_shared<MaskedSets>(tools.concepts.embeddings().pretraining_entities(),
                                                     tools.encoder, *mask_token, set_size_);
    const std::int64_t entities = std::ssize(source->entities);
    if (entities < set_size_) {
      setup().config.reject("set_size", fmt::format("only {} entities can be drawn", entities),
                            "lower it, or ground more concept sets");
    }
    const auto drawn = [&](const char* split, std::int64_t count) {
      return Examples{count, [source, key = seed().with(split)](std::int64_t index, RandomKey mask_key) {
                        return source->draw(key.with(index), mask_key);
                      }};
    };
    return {drawn("train sets", sets_),
            drawn("dev sets", dev_sets_),
            {{"entities", entities}},
            [source, key = seed().with("permuted vectors")](const Sampler& held_out) {
              return source->recovery(held_out, key);
            }};
  }

  std::int64_t sets_;
  std::int64_t dev_sets_;
  std::int64_t set_size_;
};

}  // namespace

std::unique_ptr<Stage> make_pretrain_stage(const StageSetup& setup) {
  return std::make_unique<PretrainStage>(setup);
}

}  // namespace kgtrain
