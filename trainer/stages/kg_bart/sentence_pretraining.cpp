#include "kg_partition/corpus/set_drawing.h"
#include "trainer/stages/kg_bart/sentence_stage.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// `objective: sentences`: from the sets that a `corpus` stage drew, to the sentences that they came from.
class SentencePretraining final : public SentenceStage {
 public:
  explicit SentencePretraining(const StageSetup& setup)
      : SentenceStage(setup, /*has_references=*/false),
        corpus_(setup.require_earlier("corpus")),
        sets_(setup.config.integer("sets", DrawingSettings().sets, {.min = 1})),
        dev_sets_(setup.config.integer("dev_sets", DrawingSettings().dev_sets, {.min = 0})) {
    if (manifest().corpus_stage.empty()) read_stage(corpus_);
  }

 private:
  Data load(const Tools& tools) override {
    const auto first = [&](const char* file, std::int64_t count) {
      std::vector<ConceptSet> sets = read_concept_sets(corpus_ / file);
      sets.resize(std::min(count, std::ssize(sets)));
      return pairs_of(sets, tools).examples;
    };
    const bool has_dev = std::filesystem::exists(corpus_ / kDevSetsFile);
    return {first(kSetsFile, sets_), has_dev ? first(kDevSetsFile, dev_sets_) : Examples()};
  }

  std::filesystem::path corpus_;
  std::int64_t sets_;
  std::int64_t dev_sets_;
};

}  // namespace

std::unique_ptr<Stage> make_sentence_pretraining(const StageSetup& setup) {
  return std::make_unique<SentencePretraining>(setup);
}

}  // namespace kgtrain
