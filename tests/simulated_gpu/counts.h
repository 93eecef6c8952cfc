#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace kgtrain::simulated {

// What the host has asked of the simulated GPU.
struct Counts {
  std::int64_t launches = 0;     // Operators, kernels, copies and collectives.
  std::int64_t syncs = 0;        // Times that the host waited for the stream.
  std::int64_t moved_bytes = 0;  // Each operand, once for reading and once for writing. No cache is modelled.
  // Products in bf16 with rows that do not start at a multiple of 16 bytes, for which cuBLAS is slow.
  std::int64_t misaligned_products = 0;
  std::map<std::string, std::int64_t> launches_by_name;
};

// Those since the last call.
Counts take_counts();

void count_launch(const std::string& name, std::int64_t moved_bytes);
void count_sync();
void count_misaligned_product();

}  // namespace kgtrain::simulated
