#include "trainer/stages/kg_bart/sentence_stage.h"

#include "cluster/activity.h"
#include "text/corpus/segments.h"
#include "text/triples/spelling_report.h"

namespace kgtrain {
namespace {

constexpr ExampleLengths kCommonGenLengths{
    .mean = 19, .target_share = 0.7, .longest_source = 14, .longest_target = 29};
constexpr ExampleLengths kLengthsWithChain{
    .mean = 33, .target_share = 0.42, .longest_source = 44, .longest_target = 29};

std::string read_edges(const StageSetup& setup) {
  std::vector<std::string> options{"none", "all", "corpus", "graph", "shuffled"};
  if (!setup.find_earlier("corpus").empty()) std::swap(options[0], options[1]);
  return setup.config.choice("edges", options);
}

}  // namespace

SentenceStage::SentenceStage(const StageSetup& setup, bool has_references)
    : Seq2SeqStage(setup, {.model = "facebook/bart-base",
                           .training = kg_bart_training(),
                           .lengths = read_edges(setup) == "none" ? kCommonGenLengths : kLengthsWithChain,
                           .has_references = has_references}),
      punctuates_(setup.config.flag("punctuate", false)) {
  if (const std::string edges = read_edges(setup); edges != "none") {
    manifest().edges = edges;
    manifest().corpus_stage = read_stage(setup.require_earlier("corpus"));
  }
}

SentenceStage::Pairs SentenceStage::pairs_of(const std::vector<ConceptSet>& sets, const Tools& tools,
                                             std::vector<DevInput>* whole_inputs) {
  if (sets.empty()) return {};
  report_spelling(manifest().spelling, tools.tokenizer, sets);
  const Spelling spelling = tools.encoder.spelling();
  const ConceptSource::Grounded grounded = tools.concepts.ground(sets);
  std::vector<ChainQuery> queries;
  for (const ConceptSet& set : sets) {
    for (const std::string& sentence : set.sentences) queries.push_back({&set.concepts, sentence});
  }
  const FoundChains found = tools.concepts.find_chains(queries, ChainFinder::Detail::kTextOnly);

  std::vector<Example> examples;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    note_progress();
    for (const std::string& sentence : sets[i].sentences) {
      const std::string& chain = found.chains[examples.size()].text;
      tools.encoder.set_target(
          examples.emplace_back(tools.encoder.concepts(grounded.sets[i], sets[i].origin, chain)),
          spelling.write(punctuates_ ? punctuated(sentence) : sentence), sets[i].origin);
    }
  }
  if (whole_inputs != nullptr) {
    const std::vector<Chain> chains = tools.concepts.find_chains(sets);
    for (std::size_t i = 0; i < sets.size(); ++i) {
      whole_inputs->push_back({tools.encoder.concepts(grounded.sets[i], sets[i].origin, chains[i].text),
                               spelling, sets[i].sentences, sets[i].concepts, sets[i].origin});
    }
  }
  return {Examples::of(std::move(examples)), grounded.unknown_concepts, found.own_texts_in_corpus};
}

}  // namespace kgtrain
