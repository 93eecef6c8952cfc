#include "tests/simulated_gpu/fibre.h"

#include <ucontext.h>

#include <cstdlib>
#include <utility>

namespace kgtrain::simulated {

// swapcontext makes a system call each time, and kernels switch millions of times. So a context only starts a
// fibre, and the compiler's own setjmp does the rest.
[[gnu::noinline]] void Fibre::switch_to(Fibre& next) {
  if (__builtin_setjmp(registers_.data()) == 0) next.resume();
}

[[gnu::noinline]] void Fibre::resume() {
  if (body_ == nullptr) __builtin_longjmp(registers_.data(), 1);
  stack_ = std::make_unique_for_overwrite<decltype(stack_)::element_type>();
  ucontext_t start;
  ::getcontext(&start);
  start.uc_stack = {.ss_sp = stack_->data(), .ss_size = stack_->size()};
  start.uc_link = nullptr;
  ::makecontext(&start, std::exchange(body_, nullptr), 0);
  ::setcontext(&start);
  std::abort();
}

}  // namespace kgtrain::simulated
