#include "inference/concept_source.h"

#include <fmt/format.h>

#include <set>

#include "base/error.h"
#include "kg_partition/terms.h"

namespace kgtrain {
namespace {

GroundedSet as_plain_words(const ConceptSet& set) {
  GroundedSet words;
  for (const std::string& term : set.concepts) words.push_back({.text = text_of(term)});
  return words;
}

}  // namespace

ConceptSource::ConceptSource(Group& world, const StageManifest& manifest, const Architecture& model,
                             const DeviceAndPrecision& compute) {
  if (!manifest.corpus_stage.empty())
    chains_ = std::make_unique<ChainFinder>(world, manifest.corpus_stage, manifest.edges);
  const std::filesystem::path& transe_stage = manifest.transe_stage;
  if (transe_stage.empty()) return;
  const std::int64_t width = GraphEmbeddings::width(transe_stage);
  if (model.graph.any() && width != model.width) {
    throw InputError({{transe_stage},
                      fmt::format("the TransE vectors have {} dimensions, but the model's width is {}", width,
                                  model.width),
                      fmt::format("set that stage's `dimensions` to {} and run with --redo {}", model.width,
                                  transe_stage.filename().string())});
  }
  embeddings_ = std::make_unique<GraphEmbeddings>(world, transe_stage, compute.options());
}

ConceptSource::Grounded ConceptSource::ground(const std::vector<ConceptSet>& sets) {
  Grounded grounded;
  if (!embeddings_) {
    std::ranges::transform(sets, std::back_inserter(grounded.sets), as_plain_words);
    return grounded;
  }
  grounded.sets = embeddings_->ground(sets);
  std::set<std::string> unknown;
  for (const GroundedSet& set : grounded.sets) {
    for (const GroundedConcept& word : set) {
      if (word.entity == kNoVector) unknown.insert(word.text);
    }
  }
  grounded.unknown_concepts = std::ssize(unknown);
  return grounded;
}

FoundChains ConceptSource::find_chains(const std::vector<ChainQuery>& queries,
                                       ChainFinder::Detail detail) const {
  return chains_ ? chains_->find(queries, detail) : FoundChains{std::vector<Chain>(queries.size())};
}

std::vector<Chain> ConceptSource::find_chains(const std::vector<ConceptSet>& inputs) const {
  std::vector<ChainQuery> queries;
  queries.reserve(inputs.size());
  for (const ConceptSet& set : inputs) queries.push_back({&set.concepts});
  return find_chains(queries, ChainFinder::Detail::kWithEdges).chains;
}

VectorLookup ConceptSource::lookup() {
  return {[this](const auto& ids) { return embeddings_->entity_vectors(ids); },
          [this](const auto& ids) { return embeddings_->relation_vectors(ids); }};
}

}  // namespace kgtrain
