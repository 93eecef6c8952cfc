#include "kernels/cuda/launch.h"

#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>

#include "kernels/dispatch.h"

namespace kgtrain::cuda {

cudaStream_t current_stream() { return c10::cuda::getCurrentCUDAStream(); }

void check_launch() { C10_CUDA_KERNEL_LAUNCH_CHECK(); }

Scratch::Scratch(Index count, Index width)
    : owner(std::make_unique<Tensor>(empty_tensor({count, width}, at::device(at::kCUDA).dtype(at::kFloat)))),
      rows(rows_of(*owner)) {}

Scratch::~Scratch() = default;

}  // namespace kgtrain::cuda
