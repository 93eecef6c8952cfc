#pragma once

#include <span>
#include <string>

#include "tests/simulated_gpu/kernel_arguments.h"

// Finds a kernel's races on shared memory, and its accesses beyond its operands. Kernels are compiled with
// -fsanitize=thread and linked without its library, so that each of their loads and stores calls this file.
namespace kgtrain::simulated::accesses {

// Leaves the __shared__ variables undefined.
void begin_block(std::span<const ByteRange> operands);
void run_as(int thread);
// Each orders the accesses before it against those after it.
void pass_block_barrier();
void pass_warp_barrier(int warp);

// The block's first mistake; empty if it made none.
const std::string& mistake();

}  // namespace kgtrain::simulated::accesses
