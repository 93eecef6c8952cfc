#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/config/config.h"

namespace kgtrain {

// The `slurm:` section. Empty texts are left to the cluster's defaults.
struct SlurmSettings {
  std::string job_name;
  std::string partition;
  std::string account;
  std::string qos;
  std::string memory;               // A node's, as for `sbatch --mem`.
  std::int64_t ranks_per_node = 0;  // 0: one a GPU, or one.
  std::int64_t cpus_per_rank = 0;   // 0: the node's, shared out.
  std::string launcher;             // mpirun or srun.
  std::int64_t save_margin_s = 300;
  std::int64_t max_failures = 3;
  std::vector<std::string> options;    // Further arguments of sbatch.
  std::vector<std::string> setup;      // Shell lines to run first.
  std::vector<std::string> container;  // The words before each rank's program.
};

SlurmSettings read_slurm_settings(const ConfigSection& section);

}  // namespace kgtrain
