#include "kernels/cuda/grid.h"
#include "kernels/ops/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

__global__ void fill_factors(DropoutRule rule, float* factors, std::int64_t count, std::int64_t groups,
                             std::int64_t columns) {
  const std::int64_t index = element_index();
  if (index >= count) return;
  const std::int64_t line = index / columns;
  factors[index] =
      rule.factor(rule.seed(line / groups, line % groups), static_cast<std::uint32_t>(index % columns));
}

}  // namespace

void fill_dropout_factors(const DropoutRule& rule, float* factors, std::int64_t rows, std::int64_t groups,
                          std::int64_t columns) {
  const std::int64_t count = rows * groups * columns;
  if (count == 0) return;
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  fill_factors<<<blocks_for(count), kThreads, 0, stream>>>(rule, factors, count, groups, columns);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

}  // namespace kgtrain::cuda
