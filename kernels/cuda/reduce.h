#pragma once

#include "kernels/cuda/grid.h"

// Sums and maxima over threads, in a fixed order. Every thread of the warp, or of the block, must call them,
// and each gets the result.
namespace kgtrain::cuda {

constexpr unsigned kAllLanes = 0xffffffff;

// Over each run of `lanes` neighbouring lanes, a power of two.
__device__ inline float warp_sum(float value, int lanes = kLanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(kAllLanes, value, distance);
  return value;
}

__device__ inline float warp_max(float value, int lanes = kLanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2)
    value = std::max(value, __shfl_xor_sync(kAllLanes, value, distance));
  return value;
}

// A kernel of kThreads declares one as __shared__.
template <class Value>
struct BlockReducer {
  Value of_warps[kWarps];

  // `of_warp` is the same in all lanes.
  template <class Combine>
  __device__ Value combine_warps(Value of_warp, const Combine& combine) {
    if (lane() == 0) of_warps[warp_in_block()] = of_warp;
    __syncthreads();
    Value result = of_warps[0];
    for (int warp = 1; warp < kWarps; ++warp) result = combine(result, of_warps[warp]);
    __syncthreads();
    return result;
  }
};

__device__ inline float block_sum(float value, BlockReducer<float>& reducer) {
  return reducer.combine_warps(warp_sum(value), [](float first, float second) { return first + second; });
}

__device__ inline float block_max(float value, BlockReducer<float>& reducer) {
  return reducer.combine_warps(warp_max(value),
                               [](float first, float second) { return std::max(first, second); });
}

}  // namespace kgtrain::cuda
