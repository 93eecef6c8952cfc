#include "inference/generator.h"

#include <fmt/format.h>

#include "base/log.h"
#include "inference/one_line.h"
#include "inference/search/search.h"
#include "kernels/exact.h"
#include "models/base_model.h"
#include "models/example_encoder.h"
#include "models/stage_result.h"
#include "models/weight_import.h"
#include "shards/checkpoint/checkpoints.h"
#include "text/triples/spelling_report.h"

namespace kgtrain {
namespace {

// Constrained search divides its beams among the counts of concepts met, so it takes so many times as many.
constexpr std::int64_t kWiderWhenConstrained = 2;

void keep_best(std::vector<Generation>& generations, std::int64_t count) {
  for (Generation& generation : generations)
    generation.candidates.resize(std::min(count, std::ssize(generation.candidates)));
}

}  // namespace

Generator::Generator(Group& world, const std::filesystem::path& stage, const DeviceAndPrecision& compute,
                     const LoadOptions& options)
    : world_(world),
      compute_(compute),
      manifest_(read_usable_manifest(stage)),
      tokenizer_(load_tokenizer(model_folder(stage))),
      model_(make_seq2seq(read_stage_architecture(stage))),
      store_(world, model_->blocks(), compute, {options.sharding, world.size(), world.size()}),
      concepts_(world, manifest_, model_->architecture(), compute) {
  load_weights(stage, options.base);
  const std::int64_t available = MemoryBudget(world, compute.device, options.memory).device_bytes();
  const std::int64_t copies = plan_packing(options, available);
  memory_.emplace(model_->architecture(), compute,
                  MemoryBudget(world, compute.device, copies > 0 ? available - copies : options.memory));
}

void Generator::load_weights(const std::filesystem::path& stage, const std::string& base) {
  relocate_base(manifest_, base);
  if (const std::filesystem::path& folder = manifest_.exported_weights; !folder.empty()) {
    log_info("generating with the weights in " + folder.lexically_normal().string());
    return store_.fill(published_weights(model_->architecture(), model_->blocks(), folder, RandomKey(0)));
  }
  const std::string checkpoint = world_.broadcast([&] { return chosen_checkpoint(stage).string(); });
  log_info("generating with " + checkpoint);
  store_.load(checkpoint);
  if (!manifest_.base) return;
  const BaseModel& frozen = *manifest_.base;
  store_.fill_frozen(
      base_weights(frozen, world_.broadcast([&] { return find_base(frozen).string(); }), *model_));
}

// Returns the bytes of the packed weights, which the first search makes.
std::int64_t Generator::plan_packing(const LoadOptions& options, std::int64_t available) {
  std::int64_t weights = 0;
  for (const Block& block : model_->blocks()) weights += block.size();
  if (options.int8) {
    log_info("matmuls are in int8");
    packed_ = std::make_unique<PackedWeights>(PackedWeights::Precision::kInt8);
    return weights;
  }
  const std::int64_t bytes = weights * compute_.value_bytes();
  if (compute_.device.is_cuda() || options.sharding == Sharding::kParameters || bytes > available / 4)
    return 0;
  packed_ = std::make_unique<PackedWeights>(PackedWeights::Precision::kOwn);
  return bytes;
}

Generator::CheckedRequest Generator::check(const GenerationRequest& request,
                                           StageManifest::Input input) const {
  if (input != manifest_.input) {
    const char* kind = manifest_.input == StageManifest::Input::kConcepts ? "concepts" : "triples";
    throw InputError({.cause = fmt::format("this stage writes from {}", kind), .remedy = "give it those"});
  }
  return {request, checked_search(request, manifest_, model_->architecture())};
}

// CommonGen's line-aligned files repeat a set for each of its references.
std::vector<Generation> Generator::generate(const std::vector<ConceptSet>& sets,
                                            const GenerationRequest& request) {
  const CheckedRequest checked = check(request, StageManifest::Input::kConcepts);
  std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, std::size_t> places;
  std::vector<ConceptSet> distinct;
  for (const ConceptSet& set : sets) {
    if (places.try_emplace({set.concepts, set.tags}, distinct.size()).second)
      distinct.emplace_back(set).sentences.clear();
  }
  report_spelling(manifest_.spelling, *tokenizer_, distinct);
  const std::vector<Generation> generated = generate_distinct(distinct, checked);
  std::vector<Generation> generations;
  generations.reserve(sets.size());
  for (const ConceptSet& set : sets) generations.push_back(generated[places.at({set.concepts, set.tags})]);
  warn_of_cut_texts(generations, checked);
  return generations;
}

std::vector<Generation> Generator::generate_distinct(const std::vector<ConceptSet>& sets,
                                                     const CheckedRequest& request) {
  const std::vector<GroundedSet> grounded = concepts_.ground(sets).sets;
  std::vector<Chain> chains = concepts_.find_chains(sets);
  const ExampleEncoder encoder(model_->architecture(), *tokenizer_, manifest_.spelling);
  std::vector<Example> examples;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    examples.push_back(encoder.concepts(grounded[i], sets[i].origin, chains[i].text));
    examples.back().with_neighbours = manifest_.with_neighbours;
  }
  std::vector<Generation> generations = decode(examples, request);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    read_candidates(generations[i].candidates, encoder.spelling(), sets[i]);
    for (const GroundedConcept& word : grounded[i]) generations[i].attention.concepts.push_back(word.text);
    generations[i].source = encoder.source_text(grounded[i], chains[i].text);
    if (!chains[i].text.empty()) generations[i].edges = std::move(chains[i].edges);
  }
  if (request.constrained) completion(encoder, examples, request).of_concepts(sets, generations);
  keep_best(generations, request.n_best);
  if (request.attention) add_attention(examples, request, generations);
  return generations;
}

Completion Generator::completion(const ExampleEncoder& encoder, const std::vector<Example>& examples,
                                 const CheckedRequest& request) {
  const Architecture& model = model_->architecture();
  if (ends_word_.empty()) ends_word_ = word_ending_tokens(*tokenizer_, model.end_token);
  return {model,
          *tokenizer_,
          encoder,
          ends_word_,
          examples,
          request,
          most_tokens(request.search, model),
          [&](const auto& again, const auto& required) { return decode(again, request, required); }};
}

// The encoder alone is quick, so every rank runs it on all inputs.
void Generator::add_attention(const std::vector<Example>& examples, const CheckedRequest& request,
                              std::vector<Generation>& generations) {
  const std::int64_t batch_size = inputs_together(
      std::min(request.batch_size, memory_->most_inputs(request.search, examples, request.name_of)));
  for (std::int64_t first = 0; first < std::ssize(examples); first += batch_size) {
    const auto part = std::span(examples).subspan(first, std::min(batch_size, std::ssize(examples) - first));
    Batch batch = model_->prepare(part, concepts_.lookup(), {}, store_.device());
    Tensors layers;
    batch.concepts.encoder_attention = &layers;
    Pass pass(store_, Pass::Mode::kInference, false);
    model_->encode(pass, batch);
    for (Tensor& layer : layers) layer = layer.mean(2).unsqueeze(0);
    const Tensor weights = concatenate(layers).cpu();
    for (std::int64_t i = 0; i < std::ssize(part); ++i) {
      const auto [begin, length] = batch.concepts.rows.spans()[i];
      ConceptAttention& attention = generations[first + i].attention;
      attention.first_layer = model_->architecture().encoder.first_graph_layer();
      attention.weights = weights.narrow(1, begin, length).narrow(2, 0, length);
    }
  }
}

void Generator::put_in_order(std::vector<GraphEntry>& graphs, const CheckedRequest& request) {
  if (request.order == "random") {
    for (GraphEntry& graph : graphs)
      reorder(graph,
              RandomKey(request.seed).with(as_text(graph.triples)).permutation(std::ssize(graph.triples)));
  } else if (request.order != "file" && !manifest_.planner_stage.empty()) {
    if (!planner_) planner_.emplace(world_, manifest_.planner_stage, compute_.device);
    planner_->put_in_order(graphs);
  }
}

std::vector<Generation> Generator::generate(std::vector<GraphEntry> graphs,
                                            const GenerationRequest& request) {
  const CheckedRequest checked = check(request, StageManifest::Input::kTriples);
  for (GraphEntry& graph : graphs) graph.texts.clear();  // The model never sees the references.
  report_spelling(manifest_.spelling, *tokenizer_, graphs);
  put_in_order(graphs, checked);
  const ExampleEncoder encoder(model_->architecture(), *tokenizer_, manifest_.spelling);
  std::vector<Example> examples;
  examples.reserve(graphs.size());
  for (const GraphEntry& graph : graphs)
    examples.push_back(encoder.triples(encoder.spelling(graph.triples), graph.origin));
  std::vector<Generation> generations = decode(examples, checked);
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    Generation& generation = generations[i];
    generation.plan = std::move(graphs[i].triples);
    const Spelling spelling = encoder.spelling(generation.plan);
    generation.source = spelling.source() + encoder.cue();
    read_candidates(generation.candidates, spelling, generation.plan);
    if (request.prefer_coverage)
      std::ranges::stable_sort(generation.candidates, {},
                               [](const GeneratedText& candidate) { return candidate.missing.size(); });
  }
  if (request.constrained) completion(encoder, examples, checked).of_values(graphs, generations);
  keep_best(generations, request.n_best);
  warn_of_cut_texts(generations, checked);
  return generations;
}

std::vector<Generation> Generator::decode(const std::vector<Example>& examples, const CheckedRequest& request,
                                          const std::vector<RequiredWords>& required) {
  if (examples.empty()) return {};
  const std::int64_t wider = required.empty() ? 1 : kWiderWhenConstrained;
  SearchSettings search = request.search;
  search.beams *= wider;
  // These choose among all beams afterwards.
  if (required.empty() && (request.prefer_coverage || request.constrained)) search.n_best = search.beams;
  const Batching batching{.asked = (request.batch_size - 1) / wider + 1,
                          .fitting = memory_->most_inputs(search, examples, request.name_of)};
  if (batching.fitting < std::min(batching.asked, std::ssize(examples)))
    log_info(fmt::format("a rank decodes {} inputs together, since more would not fit its memory",
                         batching.fitting));
  const PackedWeights::Scope packed(packed_.get());
  std::vector<Generation> generations;
  for (const Hypotheses& found :
       search_over_ranks({*model_, store_, concepts_.lookup()}, examples, search, batching, required)) {
    Generation& generation = generations.emplace_back();
    for (const Hypothesis& hypothesis : found)
      generation.candidates.push_back({as_one_line(tokenizer_->decode(hypothesis.tokens)), hypothesis});
  }
  return generations;
}

void Generator::warn_of_cut_texts(const std::vector<Generation>& generations,
                                  const CheckedRequest& request) const {
  std::int64_t cut = 0;
  std::size_t cut_at = 0;
  for (const Generation& generation : generations) {
    const TokenIds& tokens = generation.candidates.front().found.tokens;
    if (tokens.back() == model_->architecture().end_token) continue;
    ++cut;
    cut_at = tokens.size();
  }
  if (cut > 0)
    log_warning(fmt::format("{} of {} texts stop at the limit of {} tokens; see {}", cut, generations.size(),
                            cut_at, request.name_of("max_tokens")));
}

}  // namespace kgtrain
