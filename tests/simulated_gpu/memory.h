#pragma once

#include <c10/core/Allocator.h>

#include <cstdint>
#include <optional>

#include "kernels/tensor.h"

// The simulated GPU's memory. The host faults on any access to a device address; the bytes lie elsewhere.
namespace kgtrain::simulated {

// As in LibTorch's caching allocator, a freed block is handed out again at once, and the stream's order makes
// that safe. It keeps the peak, and throws when the tensors outgrow capacity_bytes().
c10::Allocator* device_allocator();
c10::Allocator* pinned_allocator();
bool is_pinned(const void* address);

// 80 GiB, or KGTRAIN_SIMULATED_GIB.
std::int64_t capacity_bytes();
std::int64_t allocated_bytes();

struct Allocation {
  std::byte* bytes;           // Where the host finds what the address holds.
  std::int64_t bytes_to_end;  // Of the allocation, from that address.
  c10::DeviceIndex device;
};
// Empty unless `address` is in a live allocation.
std::optional<Allocation> find_allocation(const void* address);

// Where the host finds all that the device addresses hold.
std::span<const std::byte> all_device_bytes();

// A host tensor on a device tensor's bytes, which it does not keep alive. For work on the stream alone.
Tensor host_alias(const Tensor& tensor);

// Fills a contiguous host tensor with what a read of undefined memory should give: NaN, or -1.
void poison(const Tensor& host);
// Whether two contiguous host tensors have the same bytes, NaNs included.
bool same_bytes(const Tensor& first, const Tensor& second);

}  // namespace kgtrain::simulated
