#include "base/error.h"
#include "kernels/cuda_dropout.h"

namespace kgtrain {

void fill_dropout_factors_on_cuda(const DropoutRule& /*rule*/, float* /*factors*/, std::int64_t /*rows*/,
                                  std::int64_t /*groups*/, std::int64_t /*columns*/) {
  throw Error({.cause = "this build has no CUDA kernels", .remedy = "build with KGTRAIN_DEVICE=cuda"});
}

}  // namespace kgtrain
