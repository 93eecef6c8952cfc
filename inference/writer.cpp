#include "inference/writer.h"

#include <fmt/format.h>

#include "base/log.h"
#include "inference/concept_source.h"
#include "inference/framing.h"
#include "inference/greedy.h"
#include "inference/planning.h"
#include "shards/checkpoints.h"
#include "text/canonical.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kConceptsLimit = 64;
constexpr std::int64_t kTriplesLimit = 300;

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

std::vector<std::string> Writer::write(const std::vector<ConceptSet>& sets) {
  ConceptSource source(world_, card_.transe_stage, model_->architecture(), compute_);
  const std::vector<GroundedSet> grounded = source.ground(sets).sets;
  const Framing framing(model_->architecture(), *tokenizer_);
  std::vector<Example> examples;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    examples.push_back(framing.concepts(grounded[i], sets[i].origin));
    examples.back().with_neighbours = card_.with_neighbours;
  }
  return decode(examples, source.lookup(), kConceptsLimit);
}

std::vector<std::string> Writer::write(std::vector<GraphEntry> graphs) {
  if (!card_.planner_stage.empty()) apply_planner(world_, card_.planner_stage, compute_.device, graphs);
  const Framing framing(model_->architecture(), *tokenizer_);
  std::vector<Example> examples;
  examples.reserve(graphs.size());
  for (const GraphEntry& graph : graphs) examples.push_back(framing.triples(graph.triples, graph.origin));
  std::vector<std::string> texts = decode(examples, {}, kTriplesLimit);
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = restore_spelling(texts[i], graphs[i].triples);
  return texts;
}

std::vector<std::string> Writer::decode(const std::vector<Example>& examples, const VectorLookup& lookup,
                                        std::int64_t default_limit) {
  const std::int64_t limit = settings_.max_tokens > 0 ? settings_.max_tokens : default_limit;
  std::vector<std::string> texts;
  std::int64_t cut = 0;
  std::size_t cut_at = 0;
  for (const TokenIds& output :
       generate_over_ranks(world_, *model_, store_, examples, lookup, {settings_.batch_size, limit})) {
    texts.push_back(tidy(tokenizer_->decode(output)));
    if (output.back() == model_->architecture().end_token) continue;
    ++cut;
    cut_at = output.size();
  }
  if (cut > 0)
    log_warning(fmt::format("{} of {} texts stop at the limit of {} tokens; see --max-tokens", cut,
                            texts.size(), cut_at));
  return texts;
}

}  // namespace kgtrain
