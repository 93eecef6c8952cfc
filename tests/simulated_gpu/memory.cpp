#include "tests/simulated_gpu/memory.h"

#include <ATen/ops/from_blob.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <csignal>
#include <cstring>
#include <map>
#include <mutex>
#include <set>

#include "base/environment.h"
#include "tests/simulated_gpu/cuda_api.h"

namespace kgtrain::simulated {
namespace {

constexpr std::int64_t kAddressSpace = std::int64_t{1} << 40;
constexpr std::int64_t kGranule = 512;  // LibTorch's.

// Device addresses are the first half of one mapping, and their bytes the second.
std::byte* device_base = nullptr;
struct sigaction earlier_fault_action;

void explain_fault(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  const auto* address = static_cast<std::byte*>(fault->si_addr);
  if (address >= device_base && address < device_base + kAddressSpace) {
    constexpr std::string_view kMessage = "simulated GPU: the host touched device memory\n";
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  }
  ::sigaction(SIGSEGV, &earlier_fault_action, nullptr);  // The access is repeated, and ends the process.
}

void map_device_memory() {
  void* mapping =
      ::mmap(nullptr, 2 * kAddressSpace, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  TORCH_CHECK(mapping != MAP_FAILED, "simulated GPU: cannot reserve its address space");
  device_base = static_cast<std::byte*>(mapping);
  TORCH_CHECK(::mprotect(device_base + kAddressSpace, kAddressSpace, PROT_READ | PROT_WRITE) == 0,
              "simulated GPU: needs vm.overcommit_memory of 0 or 1");
  struct sigaction action{};
  action.sa_sigaction = explain_fault;
  action.sa_flags = SA_SIGINFO;
  ::sigaction(SIGSEGV, &action, &earlier_fault_action);
}

std::int64_t round_up(std::int64_t value, std::int64_t unit) { return (value + unit - 1) / unit * unit; }

// Two sizes to each doubling, so that batches of changing size reuse their blocks.
std::int64_t size_class(std::int64_t bytes) {
  return round_up(bytes, std::max<std::int64_t>(kGranule, std::bit_floor<std::uint64_t>(bytes) / 2));
}

class DeviceMemory final : public c10::DeviceAllocator {
 public:
  static DeviceMemory& instance() {
    static auto* const only = new DeviceMemory;  // Never destroyed: static tensors may outlive it.
    return *only;
  }

  c10::DataPtr allocate(std::size_t requested) override {
    const c10::Device device(c10::kCUDA, c10::cuda::current_device());
    if (requested == 0) return {nullptr, device};
    const std::int64_t bytes = round_up(static_cast<std::int64_t>(requested), kGranule);
    const std::scoped_lock lock(mutex_);
    TORCH_CHECK_WITH(OutOfMemoryError, allocated_ + bytes <= capacity_bytes(),
                     "simulated GPU: out of memory, with ", allocated_, " bytes in use and ", bytes,
                     " more wanted");
    std::byte* address = take_block(size_class(bytes));
    live_[address] = {bytes, device.index()};
    allocated_ += bytes;
    peak_ = std::max(peak_, allocated_);
    return {address, address, [](void* block) { instance().release(static_cast<std::byte*>(block)); },
            device};
  }

  std::optional<Allocation> find(const std::byte* address) {
    const std::scoped_lock lock(mutex_);
    auto found = live_.upper_bound(address);
    if (found == live_.begin()) return std::nullopt;
    const auto& [start, block] = *--found;
    if (address >= start + block.bytes) return std::nullopt;
    return Allocation{start + (address - start) + kAddressSpace, start + block.bytes - address, block.device};
  }

  std::int64_t allocated() {
    const std::scoped_lock lock(mutex_);
    return allocated_;
  }

  c10::CachingDeviceAllocator::DeviceStats getDeviceStats(c10::DeviceIndex /*device*/) override {
    const std::scoped_lock lock(mutex_);
    c10::CachingDeviceAllocator::DeviceStats stats;
    stats.allocated_bytes.front().current = allocated_;
    stats.allocated_bytes.front().peak = peak_;
    return stats;
  }

  void resetPeakStats(c10::DeviceIndex /*device*/) override {
    const std::scoped_lock lock(mutex_);
    peak_ = allocated_;
  }

  void copy_data(void* /*to*/, const void* /*from*/, std::size_t /*bytes*/) const override {
    TORCH_CHECK(false, "simulated GPU: storages cannot be cloned");
  }
  bool initialized() override { return true; }
  void emptyCache(c10::MempoolId_t /*pool*/) override {}
  void recordStream(const c10::DataPtr& /*block*/, c10::Stream /*stream*/) override {}
  void resetAccumulatedStats(c10::DeviceIndex /*device*/) override {}

 private:
  struct Block {
    std::int64_t bytes;
    c10::DeviceIndex device;
  };

  std::byte* take_block(std::int64_t size) {
    if (std::vector<std::byte*>& spare = spare_[size]; !spare.empty()) {
      std::byte* reused = spare.back();
      spare.pop_back();
      return reused;
    }
    if (device_base == nullptr) map_device_memory();
    TORCH_CHECK(used_ + size <= kAddressSpace, "simulated GPU: out of addresses");
    return device_base + std::exchange(used_, used_ + size);
  }

  void release(std::byte* address) {
    const std::scoped_lock lock(mutex_);
    const std::int64_t bytes = live_.extract(address).mapped().bytes;
    allocated_ -= bytes;
    spare_[size_class(bytes)].push_back(address);
  }

  std::mutex mutex_;
  std::map<std::byte*, Block, std::less<>> live_;
  std::map<std::int64_t, std::vector<std::byte*>> spare_;  // By size class.
  std::int64_t used_ = 0;                                  // Of the address space.
  std::int64_t allocated_ = 0;
  std::int64_t peak_ = 0;
};

class PinnedMemory final : public c10::Allocator {
 public:
  static PinnedMemory& instance() {
    static auto* const only = new PinnedMemory;
    return *only;
  }

  c10::DataPtr allocate(std::size_t bytes) override {
    void* address = ::operator new(bytes);
    const std::scoped_lock lock(mutex_);
    live_.insert(address);
    return {address, address, [](void* block) { instance().release(block); }, c10::kCPU};
  }

  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    std::memcpy(to, from, bytes);
  }

  bool contains(const void* address) {
    const std::scoped_lock lock(mutex_);
    return live_.contains(address);
  }

 private:
  void release(void* address) {
    const std::scoped_lock lock(mutex_);
    live_.erase(address);
    ::operator delete(address);
  }

  std::mutex mutex_;
  std::set<const void*> live_;
};

}  // namespace

c10::Allocator* device_allocator() { return &DeviceMemory::instance(); }
c10::Allocator* pinned_allocator() { return &PinnedMemory::instance(); }
bool is_pinned(const void* address) { return PinnedMemory::instance().contains(address); }

std::int64_t capacity_bytes() {
  static const auto bytes =
      static_cast<std::int64_t>(std::stod(environment_value("KGTRAIN_SIMULATED_GIB", "80")) * 0x1p30);
  return bytes;
}

std::int64_t allocated_bytes() { return DeviceMemory::instance().allocated(); }

std::optional<Allocation> find_allocation(const void* address) {
  return DeviceMemory::instance().find(static_cast<const std::byte*>(address));
}

std::span<const std::byte> all_device_bytes() {
  if (device_base == nullptr) return {};
  return {device_base + kAddressSpace, static_cast<std::size_t>(kAddressSpace)};
}

Tensor host_alias(const Tensor& tensor) {
  auto* address = static_cast<std::byte*>(tensor.data_ptr());
  return at::from_blob(address != nullptr ? address + kAddressSpace : nullptr, tensor.sizes(),
                       tensor.strides(), at::dtype(tensor.scalar_type()));
}

void poison(const Tensor& host) {
  if (host.numel() > 0) std::memset(host.data_ptr(), 0xff, host.nbytes());
}

bool same_bytes(const Tensor& first, const Tensor& second) {
  return first.numel() == 0 || std::memcmp(first.data_ptr(), second.data_ptr(), first.nbytes()) == 0;
}

}  // namespace kgtrain::simulated
