#include "kernels/cuda/grid.h"
#include "tests/simulated_gpu/planted/block_sum.h"

namespace kgtrain {
namespace {

constexpr unsigned kAllLanes = 0xffffffff;

__global__ void sum_in_block(const float* values, float* total, bool with_barrier) {
  __shared__ float warp_sums[cuda::kThreads / warpSize];
  float sum = values[cuda::element_index()];
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(kAllLanes, sum, distance);
  if (threadIdx.x % warpSize == 0) warp_sums[threadIdx.x / warpSize] = sum;
  if (with_barrier) __syncthreads();
  if (threadIdx.x > 0) return;
  for (int warp = 1; warp < cuda::kThreads / warpSize; ++warp) sum += warp_sums[warp];
  atomicAdd(total, sum);
}

}  // namespace

void add_block_sums(const float* values, int count, float* total, bool with_barrier) {
  sum_in_block<<<cuda::blocks_for(count), cuda::kThreads>>>(values, total, with_barrier);
}

}  // namespace kgtrain
