#pragma once

#include <vector>

#include "inference/search/beam.h"
#include "inference/search/required_words.h"
#include "models/seq2seq.h"
#include "shards/parameter_store.h"

namespace kgtrain {

// The settings' limit, or the model's if that is lower.
std::int64_t most_tokens(const SearchSettings& settings, const Architecture& model);

// A model with its weights and, if it has graph layers, its vectors.
struct LoadedModel {
  Seq2Seq& model;
  ParameterStore& store;
  VectorLookup lookup;
};

// Each input's best texts, best first: at least one. Collective if the store shards parameters: ranks that
// finish early keep serving their shards. With `required`, one for each input, every text has its words.
// At most `together` inputs are decoded at a time.
std::vector<Hypotheses> search(const LoadedModel& loaded, std::span<const Example> examples,
                               SearchSettings settings, const std::vector<RequiredWords>& required = {},
                               std::optional<std::int64_t> together = std::nullopt);

// Counts of inputs for one rank.
struct Batching {
  std::int64_t asked = 1;    // To be decoded together.
  std::int64_t fitting = 1;  // Its memory.
};

// search() for examples without targets, divided among the ranks in batches of about equal length.
// Collective; every rank gets the `n_best` texts of all inputs, in the inputs' order.
std::vector<Hypotheses> search_over_ranks(const LoadedModel& loaded, const std::vector<Example>& inputs,
                                          const SearchSettings& settings, const Batching& batching,
                                          const std::vector<RequiredWords>& required = {});

}  // namespace kgtrain
