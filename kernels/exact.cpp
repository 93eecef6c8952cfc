#include "kernels/exact.h"

#include <ATen/Parallel.h>
#include <omp.h>

#include <utility>

#include "base/error.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

struct ExactMode {
  std::string arithmetic;
  int threads = 0;
};

ExactMode& exact_mode() {
  static ExactMode mode;
  return mode;
}

}  // namespace

void make_exact(std::string arithmetic, int threads) {
  if (!use_tuned_kernels()) {
    throw InputError({.cause = "the plain operators round by a shard's length, so they cannot be exact",
                      .remedy = "unset KGTRAIN_OPERATORS"});
  }
  exact_mode() = {std::move(arithmetic), threads};
  at::set_num_threads(1);
}

bool is_exact() { return exact_mode().threads > 0; }

const std::string& exact_arithmetic() { return exact_mode().arithmetic; }

int kernel_threads() { return is_exact() ? exact_mode().threads : omp_get_max_threads(); }

}  // namespace kgtrain
