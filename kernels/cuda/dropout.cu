#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>

#include "kernels/cuda_dropout.h"

namespace kgtrain {
namespace {

constexpr int kThreads = 256;

__global__ void fill_factors(DropoutRule rule, float* factors, std::int64_t count, std::int64_t groups,
                             std::int64_t columns) {
  const std::int64_t index = static_cast<std::int64_t>(blockIdx.x) * kThreads + threadIdx.x;
  if (index >= count) return;
  const std::int64_t line = index / columns;
  factors[index] =
      rule.factor(rule.seed(line / groups, line % groups), static_cast<std::uint32_t>(index % columns));
}

}  // namespace

void fill_dropout_factors_on_cuda(const DropoutRule& rule, float* factors, std::int64_t rows,
                                  std::int64_t groups, std::int64_t columns) {
  const std::int64_t count = rows * groups * columns;
  if (count == 0) return;
  const auto blocks = static_cast<unsigned>((count + kThreads - 1) / kThreads);
  fill_factors<<<blocks, kThreads, 0, c10::cuda::getCurrentCUDAStream()>>>(rule, factors, count, groups,
                                                                           columns);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

}  // namespace kgtrain
