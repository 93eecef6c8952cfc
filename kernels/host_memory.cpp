#include "kernels/host_memory.h"

#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/alloc_cpu.h>
#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>

namespace kgtrain {
namespace {

struct HugePageAllocator final : c10::Allocator {
  c10::DataPtr allocate(std::size_t bytes) override {
    constexpr std::size_t kPage = 4096;
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    void* data = c10::alloc_cpu(bytes);
    if (bytes >= kHugePage) {
      const std::size_t lead = reinterpret_cast<std::uintptr_t>(data) % kPage;
      madvise(static_cast<char*>(data) - lead, bytes + lead,
              MADV_HUGEPAGE);  // Only advice; it may be refused.
    }
    return {data, data, c10::free_cpu, c10::DeviceType::CPU};
  }

  c10::DeleterFnPtr raw_deleter() const override { return c10::free_cpu; }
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
