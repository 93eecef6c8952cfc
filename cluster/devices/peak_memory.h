#pragma once

#include <c10/core/Device.h>

#include <cstdint>

namespace kgtrain {

// The most that this process has held: resident memory on the host, or tensors on a GPU.
std::int64_t peak_memory_bytes(c10::Device device);

// Makes a GPU's peak count from now. The host's cannot be reset.
void reset_peak_memory(c10::Device device);

}  // namespace kgtrain
