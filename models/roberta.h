#pragma once

#include <filesystem>
#include <optional>

#include "models/architecture.h"
#include "shards/parameter_store.h"

// RoBERTa computes as BART's encoder does, so it is a BART without decoder layers.
namespace kgtrain {

// With its first `layers` layers, or all.
Architecture read_roberta_architecture(const std::filesystem::path& folder,
                                       std::optional<std::int64_t> layers = {});

ParameterSource roberta_weights(const std::filesystem::path& folder);

}  // namespace kgtrain
