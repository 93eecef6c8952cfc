#include "trainer/stages/kg_bart/masked_sets.h"

#include "inference/search/search.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kDecodedTogether = 256;

void mask(Example& example, const ConceptMention& mention, std::int64_t mask_token) {
  std::fill_n(example.source.begin() + mention.tokens.begin, mention.tokens.length, mask_token);
}

// The examples' targets are their sources without masks.
double share_written(const Sampler& held_out, const std::vector<Example>& examples) {
  std::vector<Example> inputs = examples;
  std::int64_t limit = 0;
  for (Example& input : inputs) limit = std::max(limit, std::ssize(std::exchange(input.target, {})));
  const std::vector<Hypotheses> outputs =
      search_over_ranks(held_out.loaded, inputs, {.max_tokens = limit}, {kDecodedTogether, kDecodedTogether});
  const auto spaced = [&](std::span<const std::int64_t> tokens) {
    const std::string text = held_out.tokenizer.decode(tokens);
    return (text.starts_with(' ') ? "" : " ") + text + " ";
  };
  double written = 0;
  double asked = 0;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::string output = spaced(outputs[i].front().tokens);
    for (const ConceptMention& mention : examples[i].concepts) {
      const auto word = std::span(examples[i].target).subspan(mention.tokens.begin, mention.tokens.length);
      written += output.find(spaced(word)) != std::string::npos ? 1 : 0;
      ++asked;
    }
  }
  return written / asked;
}

}  // namespace

Example MaskedSets::draw(RandomKey set_key, RandomKey mask_key) const {
  GroundedSet set;
  for (std::int64_t attempt = 0; std::ssize(set) < set_size; ++attempt) {
    const GroundedConcept& entity = entities[set_key.below(std::ssize(entities), attempt)];
    if (std::ranges::find(set, entity.entity, &GroundedConcept::entity) == set.end()) set.push_back(entity);
  }
  Example example = encoder.concepts(set, {});
  example.target = example.source;
  example.with_neighbours = false;
  const std::vector<std::int64_t> order = mask_key.with("which").permutation(set_size);
  for (std::int64_t i = mask_key.with("how many").below(set_size + 1, 0); i-- > 0;)
    mask(example, example.concepts[order[i]], mask_token);
  return example;
}

std::map<std::string, double> MaskedSets::recovery(const Sampler& held_out, RandomKey permutation_key) const {
  std::vector<Example> examples;
  for (std::int64_t index = 0; index < held_out.examples.count; ++index) {
    Example& example = examples.emplace_back(held_out.examples.at(index, RandomKey(index)));
    for (const ConceptMention& mention : example.concepts) mask(example, mention, mask_token);
  }
  const double recovered = share_written(held_out, examples);

  std::map<std::int64_t, std::int64_t> stand_ins;
  const std::vector<std::int64_t> order = permutation_key.permutation(std::ssize(entities));
  for (std::size_t i = 0; i < entities.size(); ++i) stand_ins[entities[i].entity] = entities[order[i]].entity;
  for (Example& example : examples) {
    for (ConceptMention& mention : example.concepts) mention.entity = stand_ins.at(mention.entity);
  }
  return {{"recovered", recovered}, {"recovered_permuted", share_written(held_out, examples)}};
}

}  // namespace kgtrain
