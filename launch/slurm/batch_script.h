#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/slurm_settings.h"

namespace kgtrain {

struct NodeRange {
  int least = 1;
  int most = 1;
};

// "4" or "2-4".
NodeRange parse_node_range(const std::string& text);

struct BatchJob {
  SlurmSettings slurm;
  NodeRange nodes;
  int gpus_per_node = 0;
  std::string time;
  std::filesystem::path working_folder;
  std::filesystem::path output;  // Absolute.
  std::string mpirun;
  std::vector<std::string> command;  // What each rank runs.
};

std::int64_t ranks_per_node(const BatchJob& job);

// A script for sbatch that saves before the time limit and requeues itself. Only `slurm.setup` is code in
// it: every other text stays text, and one that sbatch could not read back is an InputError.
std::string batch_script(const BatchJob& job);

std::filesystem::path batch_log(const std::filesystem::path& output);

}  // namespace kgtrain
