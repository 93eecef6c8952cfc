#pragma once

#include "kernels/cuda/launch.h"

// How kernels number their threads and warps.
namespace kgtrain::cuda {

constexpr int kThreads = 256;
constexpr int kLanes = 32;
constexpr int kWarps = kThreads / kLanes;

KGTRAIN_HOST_DEVICE constexpr Index ceil_div(Index count, Index each) { return (count + each - 1) / each; }

inline unsigned blocks_for(Index items, Index each = kThreads) {
  return static_cast<unsigned>(ceil_div(items, each));
}

__device__ inline int thread_in_block() { return static_cast<int>(threadIdx.x); }
__device__ inline int warp_in_block() { return thread_in_block() / kLanes; }
__device__ inline int lane() { return thread_in_block() % kLanes; }

// Within a grid of blocks of kThreads.
__device__ inline Index element_index() { return Index{blockIdx.x} * kThreads + thread_in_block(); }
__device__ inline Index warp_index() { return Index{blockIdx.x} * kWarps + warp_in_block(); }

}  // namespace kgtrain::cuda
