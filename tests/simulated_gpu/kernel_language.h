#pragma once

// CUDA C++ for the host's compiler. It is included before each .cu file, in which CMakeLists.txt has
// rewritten `kernel<<<grid, block>>>(arguments)` to `launch("kernel", ..., grid, block)(arguments)`.

#include <bit>
#include <cstdint>
#include <functional>

#include "tests/simulated_gpu/cuda_api.h"
#include "tests/simulated_gpu/kernel_arguments.h"

// NOLINTBEGIN(readability-identifier-naming, clang-diagnostic-reserved-*): the names are CUDA's own.
#define __global__
#define __device__
#define __host__
#define __grid_constant__
// One block runs at a time, so a static is the block's. The section lets accesses.cpp find them all.
#define __shared__ static __attribute__((section("simulated_shared")))

struct dim3 {
  dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
  unsigned x, y, z;
};

inline dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

void __syncthreads();
void __syncwarp();
int __shfl_xor_sync(unsigned lanes, int value, int lane_mask);
inline float __shfl_xor_sync(unsigned lanes, float value, int lane_mask) {
  return std::bit_cast<float>(__shfl_xor_sync(lanes, std::bit_cast<int>(value), lane_mask));
}
// Blocks and threads run in a random order, so these add in one too.
float atomicAdd(float* total, float value);
// NOLINTEND(readability-identifier-naming, clang-diagnostic-reserved-*)

namespace kgtrain::simulated {

struct Launch {
  const char* kernel;
  dim3 grid;
  dim3 block;
  KernelOperands operands;

  void queue(std::function<void()> thread) const;
};

template <class Kernel>
auto launch(const char* name, Kernel kernel, dim3 grid, dim3 block, std::size_t /*shared_bytes*/ = 0,
            cudaStream_t /*stream*/ = 0) {
  return [=](auto... arguments) {
    Launch call{name, grid, block, KernelOperands(name)};
    (call.operands.adopt(arguments), ...);
    call.queue([=] { kernel(arguments...); });
  };
}

}  // namespace kgtrain::simulated
