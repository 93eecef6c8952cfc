#include "kernels/ops/cuda_kernels.h"

#include "base/error.h"

namespace kgtrain::cuda {
namespace {

[[noreturn]] void refuse() {
  throw Error({.cause = "this build has no CUDA kernels", .remedy = "build with KGTRAIN_DEVICE=cuda"});
}

}  // namespace

void fill_dropout_factors(const DropoutRule&, float*, std::int64_t, std::int64_t, std::int64_t) { refuse(); }
void add_to_rows(float*, const SortedAddends&) { refuse(); }
void l1_distance_gradient(float*, const WeightedPairs&) { refuse(); }

}  // namespace kgtrain::cuda
