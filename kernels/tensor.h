#pragma once

// LibTorch's tensor, and the few free functions that most files need. Any header of ATen/ops/ more than
// doubles the time to compile a file, so include those one by one where a tensor has no method for the job.
#include <ATen/core/Tensor.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

namespace kgtrain {

using Tensor = at::Tensor;
using Tensors = std::vector<Tensor>;

// at::empty, at::zeros and at::cat.
Tensor empty_tensor(at::IntArrayRef shape, at::TensorOptions options = {});
Tensor zero_tensor(at::IntArrayRef shape, at::TensorOptions options = {});
Tensor concatenate(at::TensorList parts, std::int64_t dimension = 0);

// A one-dimensional copy of `values` on `device`. The host does not wait for a GPU.
template <class Value>
Tensor to_tensor(const std::vector<Value>& values, at::Device device = at::kCPU) {
  Tensor host =
      empty_tensor({std::ssize(values)},
                   at::dtype(c10::CppTypeToScalarType<Value>::value).pinned_memory(device.is_cuda()));
  std::copy(values.begin(), values.end(), static_cast<Value*>(host.data_ptr()));
  return host.to(device, /*non_blocking=*/true);
}

// The elements of a contiguous host tensor.
template <class Value>
std::span<Value> elements(const Tensor& tensor) {
  TORCH_CHECK(tensor.is_cpu() && tensor.is_contiguous(), "expected a contiguous host tensor");
  return {tensor.data_ptr<Value>(), static_cast<std::size_t>(tensor.numel())};
}

template <class Value>
std::vector<Value> to_vector(const Tensor& tensor) {
  const Tensor host = tensor.cpu().contiguous();
  const std::span<Value> values = elements<Value>(host);
  return {values.begin(), values.end()};
}

}  // namespace kgtrain
