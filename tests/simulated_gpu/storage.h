#pragma once

#include "kernels/tensor.h"

// The operators that make, grow and copy the simulated GPU's tensors. They have ATen's signatures.
namespace kgtrain::simulated {

Tensor empty(c10::IntArrayRef shape, std::optional<at::ScalarType> type, std::optional<at::Layout> layout,
             std::optional<at::Device> device, std::optional<bool> pinned,
             std::optional<at::MemoryFormat> format);
Tensor empty_strided(c10::IntArrayRef shape, c10::IntArrayRef strides, std::optional<at::ScalarType> type,
                     std::optional<at::Layout> layout, std::optional<at::Device> device,
                     std::optional<bool> pinned);
const Tensor& resize_storage(const Tensor& tensor, c10::IntArrayRef shape,
                             std::optional<at::MemoryFormat> format);
Tensor& copy(Tensor& to, const Tensor& from, bool non_blocking);

// With the shape, strides and type of `model`, for a result that will be written whole.
Tensor allocate_like(const Tensor& model, at::Device device);

// What a kernel reads or writes of it: a broadcast dimension counts once.
std::int64_t touched_bytes(const Tensor& tensor);

}  // namespace kgtrain::simulated
