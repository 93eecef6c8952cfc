#pragma once

#include <vector>

#include "models/seq2seq.h"
#include "shards/parameter_store.h"

namespace kgtrain {

// Each input's likeliest next token, step by step, up to and with the end token or until `max_tokens`.
// Collective if the store shards parameters: ranks that finish early keep serving their shards.
std::vector<TokenIds> generate_greedily(Seq2Seq& model, ParameterStore& store, const Batch& inputs,
                                        std::int64_t max_tokens);

}  // namespace kgtrain
