#include "text/triples/spelling_report.h"
#include "trainer/seq2seq/seq2seq_stage.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

constexpr ExampleLengths kCommonGenLengths{
    .mean = 19, .target_share = 0.7, .longest_source = 14, .longest_target = 29};

// From a concept set to a sentence, with KG-BART or with a plain model.
class FinetuneStage final : public Seq2SeqStage {
 public:
  explicit FinetuneStage(const StageSetup& setup)
      : Seq2SeqStage(
            setup,
            {.model = "facebook/bart-base", .training = kg_bart_training(), .lengths = kCommonGenLengths}),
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

  Examples read(const Split& split, const Tools& tools, std::int64_t& unknown_concepts,
                std::vector<DevInput>* whole_inputs = nullptr) {
    if (split.sets.empty()) return {};
    const std::vector<ConceptSet> sets = split.read();
    report_spelling(manifest().spelling, tools.tokenizer, sets);
    const Spelling spelling = tools.encoder.spelling();
    const ConceptSource::Grounded grounded = tools.concepts.ground(sets);
    unknown_concepts = grounded.unknown_concepts;
    std::vector<Example> examples;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      const Example input = tools.encoder.concepts(grounded.sets[i], sets[i].origin);
      for (const std::string& sentence : sets[i].sentences)
        tools.encoder.set_target(examples.emplace_back(input), spelling.write(sentence), sets[i].origin);
      if (whole_inputs != nullptr)
        whole_inputs->push_back({input, spelling, sets[i].sentences, sets[i].concepts, sets[i].origin});
    }
    return Examples::of(std::move(examples));
  }

  Data load(const Tools& tools) override {
    Data data;
    data.train = read(train_, tools, data.counts["train_unknown_concepts"]);
    data.dev = read(dev_, tools, data.counts["dev_unknown_concepts"], &data.dev_inputs);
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
