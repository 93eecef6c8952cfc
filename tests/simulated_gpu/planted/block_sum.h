#pragma once

namespace kgtrain {

// Adds `values`, whose count is a multiple of 256, to `total`: by shuffles, shared memory and atomics.
void add_block_sums(const float* values, int count, float* total, bool with_barrier);

}  // namespace kgtrain
