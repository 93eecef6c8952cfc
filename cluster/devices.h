#pragma once

#include <string>

#include "cluster/group.h"

namespace kgtrain {

// Where this rank computes, and in which type.
struct Compute {
  at::Device device = at::kCPU;
  at::ScalarType type = at::kFloat;  // kFloat or kBFloat16.

  at::TensorOptions options() const { return at::TensorOptions(device).dtype(type); }
};

// Resolves `device` (auto, cpu, cuda) and `precision` (auto, bf16, fp32) alike on all ranks, takes this
// rank's GPU, sizes the thread pool and logs the result. Collective.
Compute set_up_compute(Group& world, const std::string& device, const std::string& precision);

}  // namespace kgtrain
