#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace kgtrain {

// The names under which weights are published, best first. Those that end in .json are indices of shards.
std::vector<std::string> weight_file_names();

// The names of the files that hold the tensors: those that `file` lists if it is an index, else its own.
std::set<std::string> weight_shards(const std::filesystem::path& file);

}  // namespace kgtrain
