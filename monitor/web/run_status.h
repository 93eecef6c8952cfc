#pragma once

#include <filesystem>
#include <string>

#include "monitor/logs/run_files.h"

namespace kgtrain {

// A run's status from its files alone: status.json, corrected where the job could not tell of its own end.
JsonLine read_run_status(const std::filesystem::path& output);

// The same for a person.
std::string status_text(const JsonLine& status);

}  // namespace kgtrain
