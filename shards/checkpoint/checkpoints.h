#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace kgtrain {

// The checkpoint to take a model from. `source` is a checkpoint, or a stage's folder: then the one that
// its result names or, while the stage is unfinished, its newest.
std::filesystem::path chosen_checkpoint(const std::filesystem::path& source);

// Below, `stage` is a stage's folder.
std::filesystem::path result_path(const std::filesystem::path& stage);
std::filesystem::path checkpoint_folder(const std::filesystem::path& stage);
std::filesystem::path checkpoint_path(const std::filesystem::path& stage, std::int64_t step);

// Its result.json, which must exist.
nlohmann::json read_result(const std::filesystem::path& stage);
// For an error about one of its files.
std::string redo_remedy(const std::filesystem::path& stage);

// The steps that have a file named like a checkpoint, followed by `suffix`, newest first.
std::vector<std::int64_t> checkpoint_steps(const std::filesystem::path& stage, const char* suffix = "");

}  // namespace kgtrain
