#include "kernels/tensor.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

namespace kgtrain {

Tensor empty_tensor(at::IntArrayRef shape, at::TensorOptions options) { return at::empty(shape, options); }
Tensor zero_tensor(at::IntArrayRef shape, at::TensorOptions options) { return at::zeros(shape, options); }
Tensor concatenate(at::TensorList parts, std::int64_t dimension) { return at::cat(parts, dimension); }

}  // namespace kgtrain
