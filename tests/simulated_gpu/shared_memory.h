#pragma once

#include <string>

// Finds races on a block's __shared__ variables. Kernels are compiled with -fsanitize=thread and linked
// without its library, so that each of their loads and stores calls this file.
namespace kgtrain::simulated::shared_memory {

// Leaves the variables undefined.
void begin_block();
void run_as(int thread);
// Each orders the accesses before it against those after it.
void pass_block_barrier();
void pass_warp_barrier(int warp);

// The block's first two accesses that no barrier orders, of which one is a write; empty if there are none.
std::string race();

}  // namespace kgtrain::simulated::shared_memory
