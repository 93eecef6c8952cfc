#include "cluster/devices/gpus.h"

namespace kgtrain {

bool built_with_cuda() { return false; }
bool gpus_are_simulated() { return false; }
std::vector<Gpu> visible_gpus() { return {}; }
void use_gpu(int /*index*/) {}
std::int64_t free_gpu_bytes(int /*index*/) { return 0; }
void wait_for_gpu() {}
std::string cuda_versions() { return {}; }

}  // namespace kgtrain
