#include <fmt/format.h>

#include "base/log.h"
#include "trainer/stages/kg_bart/sentence_stage.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// From a concept set to a sentence, with KG-BART or with a plain model.
class FinetuneStage final : public SentenceStage {
 public:
  explicit FinetuneStage(const StageSetup& setup)
      : SentenceStage(setup, /*has_references=*/true),
        train_{data_file("train", true), data_file("train_sentences", false),
               read_concept_options(setup.config)},
        dev_{data_file("dev", false), data_file("dev_sentences", false), train_.options} {
    const std::filesystem::path pretraining = setup.find_earlier("pretrain");
    if (setup.config.flag("use_pretraining", true) && !pretraining.empty()) start_from_stage(pretraining);
  }

  void check_files() const override {
    train_.read();
    dev_.read();
  }

 private:
  struct Split {
    std::filesystem::path sets;
    std::filesystem::path sentences;
    ReadOptions options;

    std::vector<ConceptSet> read() const {
      if (sets.empty()) return {};
      std::vector<ConceptSet> all = read_concept_sets(sets, sentences, options);
      for (const ConceptSet& set : all) {
        if (!set.sentences.empty()) continue;
        throw InputError(
            {set.origin, "this concept set has no sentence to learn",
             "give it a `sentence`, or name a file of sentences with train_sentences or dev_sentences"});
      }
      return all;
    }
  };

  Data load(const Tools& tools) override {
    Data data;
    const Pairs train = pairs_of(train_.read(), tools);
    const Pairs dev = pairs_of(dev_.read(), tools, &data.dev_inputs);
    data.train = train.examples;
    data.dev = dev.examples;
    data.counts = {{"train_unknown_concepts", train.unknown_concepts},
                   {"dev_unknown_concepts", dev.unknown_concepts}};
    if (dev.sentences_in_corpus > 0) {
      log_warning(fmt::format(
          "{}: the corpus has {} of these sentences, so scores on them mislead; list the file in the corpus "
          "stage's `held_out`",
          dev_.sets.string(), dev.sentences_in_corpus));
    }
    return data;
  }

  Split train_;
  Split dev_;
};

}  // namespace

std::unique_ptr<Stage> make_finetune_stage(const StageSetup& setup) {
  return std::make_unique<FinetuneStage>(setup);
}

}  // namespace kgtrain
