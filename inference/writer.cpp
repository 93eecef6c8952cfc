#include "inference/writer.h"

#include <fmt/format.h>

#include "base/log.h"
#include "inference/concept_source.h"
#include "inference/framing.h"
#include "inference/planning.h"
#include "inference/search.h"
#include "shards/checkpoints.h"
#include "text/canonical.h"
#include "text/linearise.h"
#include "text/mentions.h"

namespace kgtrain {
namespace {

// One line, whatever the model wrote.
std::string tidy(const std::string& text) {
  std::string line;
  for (const char character : text) {
    const bool blank = static_cast<unsigned char>(character) <= ' ';
    if (!blank) {
      line += character;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

}  // namespace

SearchSettings usual_search(ModelCard::Input input) {
  if (input == ModelCard::Input::kTriples) return {.beams = 4, .max_tokens = 300};
  return {.beams = 5, .length_penalty = 0.6, .no_repeat_ngram = 3, .max_tokens = 64};
}

Writer::Writer(Group& world, const std::filesystem::path& stage, const Compute& compute,
               const WritingSettings& settings)
    : world_(world),
      compute_(compute),
      settings_(settings),
      card_(read_model_card(stage)),
      tokenizer_(load_tokenizer(model_folder(stage))),
      model_(make_seq2seq(read_architecture(model_folder(stage)))),
      store_(
          world, model_->blocks(), compute,
          {settings.shard_parameters ? Sharding::kParameters : Sharding::kNone, world.size(), world.size()}) {
  const std::string checkpoint = world.broadcast([&] { return chosen_checkpoint(stage).string(); });
  log_info("generating with " + checkpoint);
  store_.load(checkpoint);
}

std::vector<Writing> Writer::write(const std::vector<ConceptSet>& sets) {
  ConceptSource source(world_, card_.transe_stage, model_->architecture(), compute_);
  const std::vector<GroundedSet> grounded = source.ground(sets).sets;
  const Framing framing(model_->architecture(), *tokenizer_);
  std::vector<Example> examples;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    examples.push_back(framing.concepts(grounded[i], sets[i].origin));
    examples.back().with_neighbours = card_.with_neighbours;
  }
  std::vector<Writing> writings = decode(examples, source.lookup());
  for (std::size_t i = 0; i < sets.size(); ++i) {
    for (const GroundedConcept& word : grounded[i]) writings[i].source += " " + word.text;
  }
  return writings;
}

void Writer::put_in_order(std::vector<GraphEntry>& graphs) {
  if (settings_.order == "random") {
    for (GraphEntry& graph : graphs)
      reorder(graph,
              RandomKey(settings_.seed).with(as_text(graph.triples)).permutation(std::ssize(graph.triples)));
  } else if (settings_.order != "file" && !card_.planner_stage.empty()) {
    apply_planner(world_, card_.planner_stage, compute_.device, graphs);
  } else if (settings_.order == "planned") {
    throw InputError(
        {.cause = "this realizer was trained without a planner", .remedy = "leave out --order planned"});
  }
}

std::vector<Writing> Writer::write(std::vector<GraphEntry> graphs) {
  put_in_order(graphs);
  const Framing framing(model_->architecture(), *tokenizer_);
  std::vector<Example> examples;
  examples.reserve(graphs.size());
  for (const GraphEntry& graph : graphs) examples.push_back(framing.triples(graph.triples, graph.origin));
  std::vector<Writing> writings = decode(examples, {});
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    Writing& writing = writings[i];
    writing.plan = std::move(graphs[i].triples);
    writing.source = linearise(writing.plan);
    for (Candidate& candidate : writing.candidates) {
      candidate.text = restore_spelling(candidate.text, writing.plan);
      candidate.missing = missing_entities(candidate.text, writing.plan);
    }
    if (settings_.prefer_coverage)
      std::ranges::stable_sort(writing.candidates, {},
                               [](const Candidate& candidate) { return candidate.missing.size(); });
  }
  return writings;
}

std::vector<Writing> Writer::decode(const std::vector<Example>& examples, const VectorLookup& lookup) {
  std::vector<Writing> writings;
  std::int64_t cut = 0;
  std::size_t cut_at = 0;
  for (const Hypotheses& found :
       search_over_ranks(world_, *model_, store_, examples, lookup, settings_.search, settings_.batch_size)) {
    Writing& writing = writings.emplace_back();
    for (const Hypothesis& hypothesis : found)
      writing.candidates.push_back({tidy(tokenizer_->decode(hypothesis.tokens)), hypothesis});
    if (found.front().tokens.back() == model_->architecture().end_token) continue;
    ++cut;
    cut_at = found.front().tokens.size();
  }
  if (cut > 0)
    log_warning(fmt::format("{} of {} texts stop at the limit of {} tokens; see --max-tokens", cut,
                            writings.size(), cut_at));
  return writings;
}

}  // namespace kgtrain
