#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "kernels/rows.h"

namespace at {
class Tensor;
}

// What a launch needs from LibTorch, whose headers would take nvcc most of its time.
namespace kgtrain::cuda {

cudaStream_t current_stream();
void check_launch();

// Device memory for fp32 values, which is safe to drop once the kernels that use it are queued.
struct Scratch {
  Scratch(Index count, Index width);
  ~Scratch();

  std::unique_ptr<at::Tensor> owner;
  Rows rows;
};

}  // namespace kgtrain::cuda
