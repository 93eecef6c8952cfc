#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

// Where this rank computes, and in which type.
struct DeviceAndPrecision {
  at::Device device = at::kCPU;
  at::ScalarType type = at::kFloat;  // kFloat or kBFloat16.

  at::TensorOptions options() const { return at::TensorOptions(device).dtype(type); }
  std::int64_t value_bytes() const { return type == at::kFloat ? 4 : 2; }
};

// Resolves `device` (auto, cpu, cuda) and `precision` (auto, bf16, fp32) alike on all ranks, takes this
// rank's GPU, sizes the thread pool and logs the result. Collective.
DeviceAndPrecision take_device(Group& world, const std::string& device, const std::string& precision);
// The same, but on a GPU it then checks the kernels against their plain definitions, and throws if one is
// wrong. With `exact` it enters that mode (kernels/exact.h), unless the ranks' processors differ.
DeviceAndPrecision set_up_compute(Group& world, const std::string& device, const std::string& precision,
                                  bool exact = false);

// The members of `group` that run on this rank's host. Collective.
std::unique_ptr<Group> split_by_host(Group& group);

// The bytes that a rank may still take: what is free on its GPU, or its share of what is available on its
// host within the control group's limit. The least over all ranks. Collective.
std::int64_t memory_per_rank(Group& world, at::Device device);

}  // namespace kgtrain
