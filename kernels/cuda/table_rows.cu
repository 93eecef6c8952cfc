#include "kernels/cuda/grid.h"
#include "kernels/ops/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

// The thread at the start of a run of equal rows adds the whole run, so no element has two writers.
__global__ void add_runs(float* table, SortedAddends addends) {
  const std::int64_t first = element_index() / addends.width;
  const std::int64_t column = element_index() % addends.width;
  if (first >= addends.count) return;
  const std::int64_t row = addends.rows[first];
  if (first > 0 && addends.rows[first - 1] == row) return;
  float sum = table[row * addends.width + column];
  for (std::int64_t next = first; next < addends.count && addends.rows[next] == row; ++next)
    sum += addends.values[addends.sources[next] * addends.width + column];
  table[row * addends.width + column] = sum;
}

}  // namespace

void add_to_rows(float* table, const SortedAddends& addends) {
  const std::int64_t elements = addends.count * addends.width;
  if (elements == 0) return;
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  add_runs<<<blocks_for(elements), kThreads, 0, stream>>>(table, addends);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

}  // namespace kgtrain::cuda
