#pragma once

#include <filesystem>

// The tasks of a SLURM job array that all have one `output` are one run, not many. That suits only a chain,
// in which each task continues what the one before left unfinished.
namespace kgtrain {

// Throws if another task of this job's array has finished the folder's run.
void refuse_folder_of_sibling_task(const std::filesystem::path& output);

// For the holder of the folder's lock.
void note_array_task(const std::filesystem::path& output);

}  // namespace kgtrain
