#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kgtrain {

struct Gpu {
  std::string uuid;  // Tells GPUs apart where each rank sees only its own, as number 0.
  std::string name;
  std::int64_t bytes = 0;
  bool has_bf16 = false;
};

// These are defined in cuda/ and in no_cuda/.

bool built_with_cuda();
// True in the tests' build whose CUDA is a simulation on the CPU.
bool gpus_are_simulated();
// By CUDA's numbering. None without a driver.
std::vector<Gpu> visible_gpus();
// Makes it this process's current GPU.
void use_gpu(int index);
// Counts what LibTorch has cached as free.
std::int64_t free_gpu_bytes(int index);
// Returns once the current GPU has finished all its work.
void wait_for_gpu();
// The versions of CUDA, its driver and NCCL; empty in a CPU-only build.
std::string cuda_versions();

}  // namespace kgtrain
