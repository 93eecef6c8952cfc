#include "kernels/cpu/loops.h"

#include <vector>

namespace kgtrain::cpu {

float* scratch(Index floats) {
  constexpr Index kLine = 64;
  thread_local std::vector<float> storage;
  if (std::ssize(storage) < floats + kLine) storage.resize(floats + kLine);
  return storage.data() + (-reinterpret_cast<std::uintptr_t>(storage.data()) % kLine) / sizeof(float);
}

}  // namespace kgtrain::cpu
