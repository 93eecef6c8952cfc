#pragma once

#include <cstdint>
#include <string>

// In exact mode, no result depends on the ranks, the threads or the inputs that are computed together. The
// mode belongs to the process, and set_up_compute chooses it.
namespace kgtrain {

// `arithmetic` names all that results may still depend on: the kind of processor, and the precision.
// LibTorch and oneDNN divide their sums by the thread count, so from now on only our kernels use `threads`.
void make_exact(std::string arithmetic, int threads);

bool is_exact();
// Empty outside exact mode.
const std::string& exact_arithmetic();

int kernel_threads();

// For inference whose rounding depends on the batch's shape.
inline std::int64_t inputs_together(std::int64_t usual) { return is_exact() ? 1 : usual; }

}  // namespace kgtrain
