#pragma once

#include <filesystem>

namespace kgtrain {

// The checkpoint to take a model from. `source` is a checkpoint, or a stage's folder: then the one that
// its result names or, while the stage is unfinished, its newest.
std::filesystem::path chosen_checkpoint(const std::filesystem::path& source);

}  // namespace kgtrain
