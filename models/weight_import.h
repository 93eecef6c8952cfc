#pragma once

#include <filesystem>

#include "models/architecture.h"
#include "shards/parameter_store.h"

namespace kgtrain {

// Seeded initial values for every parameter.
ParameterSource random_weights(RandomKey seed);

// The published weights in `folder`, with seeded values for what they lack of the model's additions:
// adapters, graph layers, a task's head, and embedding rows for new tokens. A tensor that is missing, of
// another shape or surplus is an InputError, apart from those that the family lets through.
ParameterSource published_weights(const Architecture& model, const Blocks& blocks,
                                  const std::filesystem::path& folder, RandomKey seed);

}  // namespace kgtrain
