#include "tests/simulated_gpu/kernel_arguments.h"

#include "tests/simulated_gpu/cuda_api.h"
#include "tests/simulated_gpu/memory.h"

namespace kgtrain::simulated {

void* KernelOperands::grant(const void* address, std::optional<Extent> extent) {
  if (address == nullptr || (extent && extent->spanned_bytes == 0)) return nullptr;
  const std::optional<Allocation> allocation = find_allocation(address);
  TORCH_CHECK(allocation && allocation->device == c10::cuda::current_device(), "simulated GPU: ", kernel_,
              " was given a pointer that is not to the current GPU's memory");
  const auto [spanned, moved] = extent.value_or(Extent{allocation->bytes_to_end, allocation->bytes_to_end});
  TORCH_CHECK(spanned <= allocation->bytes_to_end, "simulated GPU: ", kernel_,
              " was given more than an allocation");
  ranges_.push_back({allocation->bytes, allocation->bytes + spanned});
  moved_bytes_ += moved;
  return allocation->bytes;
}

}  // namespace kgtrain::simulated
