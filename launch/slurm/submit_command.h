#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/run_config.h"

namespace kgtrain {

struct SubmitOptions {
  std::filesystem::path config;
  std::vector<std::string> overrides;
  std::string nodes = "1";  // A number, or MIN-MAX.
  int gpus_per_node = 0;
  std::string time;  // Empty for the partition's limit.
  bool print = false;
};

// Writes the batch script to the run's folder and hands it to sbatch.
void submit_command(const SubmitOptions& options, const StageFactory& make);

}  // namespace kgtrain
