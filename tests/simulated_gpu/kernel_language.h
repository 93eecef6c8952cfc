#pragma once

// CUDA C++ for the host's compiler. It is included before each .cu file, in which CMakeLists.txt has
// rewritten `kernel<<<grid, block>>>(arguments)` to `launch("kernel", ..., grid, block)(arguments)`.

#include <cstdint>
#include <cstring>
#include <functional>
#include <type_traits>

#include "tests/simulated_gpu/cuda_api.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the names are CUDA's own.
#define __global__
#define __device__
#define __host__
// One block runs at a time, so a static is the block's. The section lets shared_memory.cpp find them all.
#define __shared__ static __attribute__((section("simulated_shared")))

struct dim3 {
  dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
  unsigned x, y, z;
};

inline dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

void __syncthreads();
void __syncwarp();
float __shfl_xor_sync(unsigned lanes, float value, int lane_mask);
// Blocks and threads run in a random order, so these add in one too.
float atomicAdd(float* total, float value);
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

namespace kgtrain::simulated {

struct Launch {
  const char* kernel;
  dim3 grid;
  dim3 block;
  // From each pointer to the end of its allocation: an upper bound for a kernel that passes over them once.
  std::int64_t moved_bytes = 0;

  // Makes the device addresses within an argument ones that the stream's thread can use.
  void translate(void* argument, std::size_t bytes, bool is_pointer);
  void queue(std::function<void()> thread) const;
};

template <class Kernel>
auto launch(const char* name, Kernel kernel, dim3 grid, dim3 block, std::size_t /*shared_bytes*/ = 0,
            cudaStream_t /*stream*/ = 0) {
  return [=](auto... arguments) {
    Launch call{name, grid, block};
    (call.translate(&arguments, sizeof arguments, std::is_pointer_v<decltype(arguments)>), ...);
    call.queue([=] { kernel(arguments...); });
  };
}

}  // namespace kgtrain::simulated
