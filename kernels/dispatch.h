#pragma once

#include "kernels/cpu/rows.h"
#include "kernels/tensor.h"

// Each operator has a plain definition in batched ATen calls, which CUDA runs, and tuned CPU kernels.
namespace kgtrain {

// True on the host, unless PlainOperators or KGTRAIN_OPERATORS=plain asks for the path that CUDA takes.
bool use_tuned_kernels(const Tensor& operand);

// While one lives, host tensors take the plain path too.
class PlainOperators {
 public:
  PlainOperators();
  PlainOperators(const PlainOperators&) = delete;
  ~PlainOperators();

 private:
  bool was_plain_;
};

// A tuned kernel's view of a host tensor, [rows, width] or [width]; absent for an undefined tensor.
cpu::Rows rows_of(const Tensor& tensor);

inline Tensor empty_as(const Tensor& tensor) { return empty_tensor(tensor.sizes(), tensor.options()); }

}  // namespace kgtrain
