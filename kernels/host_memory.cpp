#include "kernels/host_memory.h"

#include <c10/core/CPUAllocator.h>
#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

namespace kgtrain {
namespace {

constexpr std::size_t kAlignment = 64;

// The byte before the data says how far back its allocation starts.
void free_aligned(void* data) {
  if (auto* bytes = static_cast<unsigned char*>(data)) std::free(bytes - bytes[-1]);
}

// posix_memalign is avoided because it over-allocates and trims: the hole that a gathered block leaves would
// be too small for the next block of that size, and the heap would grow to hold the whole model.
void* allocate_aligned(std::size_t bytes) {
  auto* start = static_cast<unsigned char*>(std::malloc(bytes + kAlignment));
  TORCH_CHECK_WITH(OutOfMemoryError, start != nullptr, "can't allocate memory: you tried to allocate ", bytes,
                   " bytes");
  const std::size_t lead = kAlignment - reinterpret_cast<std::uintptr_t>(start) % kAlignment;
  start[lead - 1] = lead;
  return start + lead;
}

struct HugePageAllocator final : c10::Allocator {
  c10::DataPtr allocate(std::size_t bytes) override {
    constexpr std::size_t kPage = 4096;
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    void* data = bytes == 0 ? nullptr : allocate_aligned(bytes);
    if (bytes >= kHugePage) {
      const std::size_t lead = reinterpret_cast<std::uintptr_t>(data) % kPage;
      // Only advice; it may be refused.
      madvise(static_cast<char*>(data) - lead, bytes + lead, MADV_HUGEPAGE);
    }
    return {data, data, free_aligned, c10::DeviceType::CPU};
  }

  c10::DeleterFnPtr raw_deleter() const override { return free_aligned; }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }
};

}  // namespace

void keep_freed_memory() {
  static HugePageAllocator allocator;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  c10::SetCPUAllocator(&allocator, /*priority=*/1);
}

void release_freed_memory() { malloc_trim(0); }

}  // namespace kgtrain
