#include "tests/simulated_gpu/storage.h"

#include <ATen/EmptyTensor.h>
#include <ATen/core/LegacyTypeDispatch.h>
#include <c10/core/DeviceGuard.h>

#include <cstring>

#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

constexpr c10::DispatchKeySet kCuda(c10::DispatchKey::CUDA);

Tensor poisoned(Tensor tensor) {
  if (const std::optional<Allocation> fresh = find_allocation(tensor.storage().data()))
    enqueue([fresh] { std::memset(fresh->bytes, 0xff, fresh->bytes_to_end); });
  return tensor;
}

void upload(const Tensor& to, const Tensor& from, bool non_blocking) {
  if (!non_blocking) {
    enqueue([to, from] { to.copy_(from); });
    return synchronize("a blocking copy to the GPU");
  }
  // CUDA takes a copy of pageable memory at once, but reads pinned memory when the stream gets there.
  const Tensor pinned = is_pinned(from.storage().data()) ? from : Tensor();
  enqueue([to, pinned, as_given = from.clone(at::MemoryFormat::Contiguous)] {
    TORCH_CHECK(!pinned.defined() || same_bytes(pinned.contiguous(), as_given),
                "a pinned buffer was written to before its upload had run");
    to.copy_(as_given);
  });
}

void download(const Tensor& to, const Tensor& from, bool non_blocking) {
  const bool later = non_blocking && is_pinned(to.storage().data());
  if (later && to.is_contiguous()) poison(to);
  enqueue([to, from] { to.copy_(from); });
  if (!later) synchronize("a copy to the host");
}

}  // namespace

Tensor empty(c10::IntArrayRef shape, std::optional<at::ScalarType> type, std::optional<at::Layout> /*layout*/,
             std::optional<at::Device> device, std::optional<bool> pinned,
             std::optional<at::MemoryFormat> format) {
  TORCH_CHECK(!pinned.value_or(false), "only host tensors can be pinned");
  const c10::DeviceGuard guard(*device);
  return poisoned(
      at::detail::empty_generic(shape, device_allocator(), kCuda, c10::dtype_or_default(type), format));
}

Tensor empty_strided(c10::IntArrayRef shape, c10::IntArrayRef strides, std::optional<at::ScalarType> type,
                     std::optional<at::Layout> /*layout*/, std::optional<at::Device> device,
                     std::optional<bool> pinned) {
  TORCH_CHECK(!pinned.value_or(false), "only host tensors can be pinned");
  return poisoned(
      allocate_like(at::detail::empty_strided_meta(shape, strides, c10::dtype_or_default(type)), *device));
}

Tensor allocate_like(const Tensor& model, at::Device device) {
  const c10::DeviceGuard guard(device);
  return at::detail::empty_strided_generic(model.sizes(), model.strides(), device_allocator(), kCuda,
                                           model.scalar_type());
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): resize_ has this signature.
const Tensor& resize_storage(const Tensor& tensor, c10::IntArrayRef shape,
                             std::optional<at::MemoryFormat> /*format*/) {
  if (tensor.sizes() == shape) return tensor;
  tensor.unsafeGetTensorImpl()->set_sizes_contiguous(shape);
  const c10::Storage& storage = tensor.storage();
  const std::size_t needed = (tensor.storage_offset() + tensor.numel()) * tensor.element_size();
  if (needed <= storage.nbytes()) return tensor;
  TORCH_CHECK(storage.nbytes() == 0, "simulated GPU: only an empty tensor can grow");
  const c10::DeviceGuard guard(tensor.device());
  storage.set_data_ptr_noswap(device_allocator()->allocate(needed));
  storage.set_nbytes(needed);
  poisoned(tensor);
  return tensor;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

Tensor& copy(Tensor& to, const Tensor& from, bool non_blocking) {
  if (to.is_same(from) || to.numel() == 0) return to;
  const at::AutoDispatchBelowADInplaceOrView unrecorded;
  const std::int64_t bytes = touched_bytes(to) + touched_bytes(from);
  if (from.is_cpu()) {
    count_launch("upload", bytes);
    upload(host_alias(to), from, non_blocking);
  } else if (to.is_cpu()) {
    count_launch("download", bytes);
    download(to, host_alias(from), non_blocking);
  } else {
    count_launch("copy_", bytes);
    enqueue([target = host_alias(to), source = host_alias(from)] { target.copy_(source); });
  }
  return to;
}

std::int64_t touched_bytes(const Tensor& tensor) {
  std::int64_t bytes = tensor.numel() > 0 ? tensor.element_size() : 0;
  for (std::int64_t dimension = 0; dimension < tensor.dim(); ++dimension) {
    if (tensor.stride(dimension) != 0) bytes *= tensor.size(dimension);
  }
  return bytes;
}

}  // namespace kgtrain::simulated
