#include "kernels/cpu/scratch.h"

namespace kgtrain::cpu {

float* scratch(std::int64_t floats) {
  thread_local std::vector<float> storage;
  return aligned_buffer(storage, floats);
}

}  // namespace kgtrain::cpu
