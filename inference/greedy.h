#pragma once

#include <vector>

#include "models/seq2seq.h"
#include "shards/parameter_store.h"

namespace kgtrain {

// Each input's likeliest next token, step by step, up to and with the end token or until `max_tokens`.
// Collective if the store shards parameters: ranks that finish early keep serving their shards.
std::vector<TokenIds> generate_greedily(Seq2Seq& model, ParameterStore& store, const Batch& inputs,
                                        std::int64_t max_tokens);

struct GenerationLimits {
  std::int64_t batch_size = 1;  // A rank's.
  std::int64_t max_tokens = 0;  // Lowered to the model's positions.
};
// The same for examples without targets, dealt to the ranks. Collective; every rank gets all results.
std::vector<TokenIds> generate_over_ranks(Group& world, Seq2Seq& model, ParameterStore& store,
                                          const std::vector<Example>& inputs, const VectorLookup& lookup,
                                          GenerationLimits limits);

}  // namespace kgtrain
