#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace kgtrain {

// The checkpoint to take a model from. `source` is a checkpoint, or a stage's folder: then the one that
// its result names or, while the stage is unfinished, its newest.
std::filesystem::path chosen_checkpoint(const std::filesystem::path& source);

// Below, `stage` is a stage's folder.
std::filesystem::path result_path(const std::filesystem::path& stage);
std::filesystem::path checkpoint_folder(const std::filesystem::path& stage);
std::filesystem::path checkpoint_path(const std::filesystem::path& stage, std::int64_t step);

// The steps that have a file named like a checkpoint, followed by `suffix`, newest first.
std::vector<std::int64_t> checkpoint_steps(const std::filesystem::path& stage, const char* suffix = "");

}  // namespace kgtrain
