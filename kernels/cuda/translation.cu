#include "kernels/cuda/grid.h"
#include "kernels/ops/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

__global__ void sum_weighted_signs(float* gradient, WeightedPairs pairs) {
  const std::int64_t index = element_index();
  const std::int64_t point = index / pairs.width;  // Counted over all groups.
  const std::int64_t group = point / pairs.point_count;
  if (group >= pairs.groups) return;
  const float* weights = pairs.weights + point * pairs.target_count;
  const float* targets = pairs.targets + group * pairs.target_count * pairs.width + index % pairs.width;
  const float coordinate = pairs.points[index];
  float sum = 0;
  for (std::int64_t target = 0; target < pairs.target_count; ++target) {
    const float difference = coordinate - targets[target * pairs.width];
    sum += weights[target] * static_cast<float>((difference > 0) - (difference < 0));
  }
  gradient[index] = sum;
}

}  // namespace

void l1_distance_gradient(float* gradient, const WeightedPairs& pairs) {
  const std::int64_t elements = pairs.groups * pairs.point_count * pairs.width;
  if (elements == 0) return;
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  sum_weighted_signs<<<blocks_for(elements), kThreads, 0, stream>>>(gradient, pairs);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

}  // namespace kgtrain::cuda
