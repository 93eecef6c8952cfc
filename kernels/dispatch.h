#pragma once

#include <span>

#include "kernels/rows.h"
#include "kernels/tensor.h"

// Each operator has a plain definition in batched ATen calls, and tuned kernels in cpu/ and cuda/.
namespace kgtrain {

// True unless PlainOperators or KGTRAIN_OPERATORS=plain asks for the plain definitions.
bool use_tuned_kernels();
// For an operator that is tuned for one kind of device alone.
inline bool use_cpu_kernels(const Tensor& operand) { return operand.is_cpu() && use_tuned_kernels(); }
inline bool use_cuda_kernels(const Tensor& operand) { return operand.is_cuda() && use_tuned_kernels(); }

// While one lives, every operator takes its plain definition.
class PlainOperators {
 public:
  PlainOperators();
  PlainOperators(const PlainOperators&) = delete;
  ~PlainOperators();

 private:
  bool was_plain_;
};

// A tuned kernel's view of a tensor, [rows, width] or [width]; absent for an undefined tensor.
Rows rows_of(const Tensor& tensor);

// The same for a contiguous tensor of any shape, as one array.
template <class Value>
std::span<Value> array_of(const Tensor& tensor) {
  if (!tensor.defined()) return {};
  TORCH_CHECK(tensor.is_contiguous() && sizeof(Value) % tensor.element_size() == 0,
              "a tuned kernel takes a contiguous array");
  return {static_cast<Value*>(tensor.data_ptr()), tensor.nbytes() / sizeof(Value)};
}

inline Tensor empty_as(const Tensor& tensor) { return empty_tensor(tensor.sizes(), tensor.options()); }
inline Tensor empty_fp32(at::IntArrayRef shape, const Tensor& beside) {
  return empty_tensor(shape, beside.options().dtype(at::kFloat));
}

}  // namespace kgtrain
