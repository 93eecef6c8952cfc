#pragma once

#include <vector>

#include "models/example_encoder.h"
#include "trainer/seq2seq/sampling.h"
#include "trainer/seq2seq/seq2seq_dataset.h"

namespace kgtrain {

// Pretraining's examples: sets of random entities, some of whose words are masked. Their vectors stay, so the
// model must read the graph's side to write all the words. A set is a function of its key.
struct MaskedSets {
  std::vector<GroundedConcept> entities;
  const ExampleEncoder& encoder;
  std::int64_t mask_token;
  std::int64_t set_size;

  Example draw(RandomKey set_key, RandomKey mask_key) const;

  // The share of the concepts that greedy search writes when all of a set are masked: `recovered`, and
  // `recovered_permuted` when each entity has the vector of another. Collective.
  std::map<std::string, double> recovery(const Sampler& held_out, RandomKey permutation_key) const;
};

}  // namespace kgtrain
