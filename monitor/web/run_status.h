#pragma once

#include <filesystem>
#include <string>

#include "monitor/logs/run_files.h"

namespace kgtrain {

// A run's status from its files alone: status.json, corrected where the job died before it could record its
// end.
JsonLine read_run_status(const std::filesystem::path& output);

// Formats that status for the terminal.
std::string status_text(const JsonLine& status);

}  // namespace kgtrain
