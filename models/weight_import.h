#pragma once

#include <filesystem>

#include "models/seq2seq.h"
#include "shards/parameter_store.h"

namespace kgtrain {

// Seeded initial values for every parameter.
ParameterSource random_weights(RandomKey seed);

// The published weights in `folder`, with seeded values for what the model adds: graph layers, and
// embedding rows for tokens that the published matrix lacks. A tensor that is missing, of another shape or
// surplus is an InputError, apart from those of dropped layers and a list of known leftovers.
ParameterSource published_weights(const Seq2Seq& model, const std::filesystem::path& folder, RandomKey seed);

}  // namespace kgtrain
