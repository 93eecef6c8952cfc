#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kgtrain {

// Runs side by side: a header, a row for each setting in which they differ, and one for each stage's score.
using RunTable = std::vector<std::vector<std::string>>;

RunTable compare_runs(const std::vector<std::filesystem::path>& outputs);

// In aligned columns, for a terminal.
std::string as_columns(const RunTable& table);

}  // namespace kgtrain
