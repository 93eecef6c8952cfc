#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/error.h"
#include "pipeline/run_config.h"

namespace kgtrain {

struct RunOptions {
  std::filesystem::path config;
  std::vector<std::string> overrides;
  std::string until;    // Empty for the last stage.
  std::string stop_at;  // STAGE:STEP, or empty.
  std::vector<std::string> redo;
};

// Runs the stages that are not complete. Returns kDone or kStopped.
ExitCode run_command(Group& world, const RunOptions& options, const StageFactory& make);

}  // namespace kgtrain
