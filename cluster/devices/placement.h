#pragma once

#include <string>
#include <vector>

#include "cluster/devices/gpus.h"

namespace kgtrain {

// What one rank finds on its machine and in its environment.
struct RankFacts {
  std::string host;
  std::vector<int> cores;     // Its affinity mask.
  int host_cores = 0;         // What the job could use on the host, were no rank bound.
  double core_quota = 0;      // Its control group's CPU time, in cores; 0 for no limit.
  int requested_threads = 0;  // OMP_NUM_THREADS; 0 if unset.
  bool cpu_prefers_bf16 = false;
  bool cuda_build = false;
  bool given_gpus = false;     // The scheduler or the machine offers GPUs, usable or not.
  bool may_share_gpu = false;  // NCCL_MULTI_RANK_GPU_ENABLE.
  std::vector<Gpu> gpus;
};

struct Placement {
  std::vector<int> gpus;     // By rank; empty on CPUs.
  std::vector<int> threads;  // By rank.
  bool bf16 = false;
  int idle_cores = 0;           // Over all hosts, those that no rank is bound to.
  int ranks_with_one_core = 0;  // Or less, where ranks share cores.
};

// Decides from all ranks' facts, so that all decide alike. What cannot be had is an InputError.
Placement place_ranks(const std::vector<RankFacts>& ranks, const std::string& device,
                      const std::string& precision);

// What is wrong with the cores that the ranks are bound to, and its remedy; empty if nothing is.
std::string binding_warning(const Placement& placement);

// For the log: "2 ranks on 1 host; device: cpu; precision: bf16; 1 thread a rank".
std::string describe(const Placement& placement, const std::vector<RankFacts>& ranks);

}  // namespace kgtrain
