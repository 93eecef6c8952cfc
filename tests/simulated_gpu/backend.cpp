// The simulated GPU as CUDA's runtime and LibTorch's device interfaces show it. Linking this file puts it in
// the CUDA slot, which a CPU-only LibTorch leaves empty.
#include <ATen/detail/CUDAHooksInterface.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>

#include <cstdlib>
#include <sstream>

#include "tests/simulated_gpu/cuda_api.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/operators.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

constexpr int kHopper = 9;

thread_local c10::DeviceIndex current_device = 0;

const std::vector<std::string>& visible_devices() {
  static const std::vector<std::string> names = [] {
    const char* chosen = std::getenv("CUDA_VISIBLE_DEVICES");
    std::istringstream list(chosen != nullptr ? chosen : "0,1,2,3,4,5,6,7");
    std::vector<std::string> found;
    for (std::string name; std::getline(list, name, ',') && name != "-1";) found.push_back(name);
    return found;
  }();
  return names;
}

c10::DeviceIndex device_count() { return static_cast<c10::DeviceIndex>(visible_devices().size()); }

class Guard final : public c10::impl::DeviceGuardImplInterface {
 public:
  c10::DeviceType type() const override { return c10::kCUDA; }
  c10::DeviceIndex deviceCount() const noexcept override { return device_count(); }
  c10::Device getDevice() const override { return {c10::kCUDA, current_device}; }
  void setDevice(c10::Device device) const override { uncheckedSetDevice(device); }
  void uncheckedSetDevice(c10::Device device) const noexcept override {
    if (device.has_index()) current_device = device.index();
  }
  c10::Device exchangeDevice(c10::Device device) const override {
    const c10::Device earlier = getDevice();
    setDevice(device);
    return earlier;
  }

  c10::Stream getStream(c10::Device device) const override {
    return c10::Stream(c10::Stream::DEFAULT, device);
  }
  c10::Stream getDefaultStream(c10::Device device) const override { return getStream(device); }
  c10::Stream exchangeStream(c10::Stream stream) const override { return stream; }
  void synchronizeStream(const c10::Stream& /*stream*/) const override {
    synchronize("synchronizing a stream");
  }
  void synchronizeDevice(c10::DeviceIndex /*device*/) const override { c10::cuda::device_synchronize(); }

  void record(void** event, const c10::Stream& /*stream*/, c10::DeviceIndex /*device*/,
              c10::EventFlag /*flag*/) const override {
    if (*event == nullptr) *event = new Handle;
    handle(*event) = record_event();
  }
  void destroyEvent(void* event, c10::DeviceIndex /*device*/) const noexcept override {
    delete static_cast<Handle*>(event);
  }
  // There is one stream, which is always in order with itself.
  void block(void* /*event*/, const c10::Stream& /*stream*/) const override {}
  bool queryEvent(void* event) const override { return event == nullptr || handle(event)->reached; }
  void synchronizeEvent(void* /*event*/) const override { synchronize("waiting for an event"); }
  double elapsedTime(void* start, void* end, c10::DeviceIndex /*device*/) const override {
    TORCH_CHECK(queryEvent(start) && queryEvent(end), "simulated GPU: an event that is timed is not reached");
    return std::chrono::duration<double, std::milli>(handle(end)->time - handle(start)->time).count();
  }

 private:
  using Handle = std::shared_ptr<const Event>;

  static Handle& handle(void* event) { return *static_cast<Handle*>(event); }
};

class Hooks final : public at::CUDAHooksInterface {
 public:
  void init() const override { register_operators(); }
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return hasCUDA(); }
  bool hasCUDA() const override { return device_count() > 0; }
  bool hasPrimaryContext(c10::DeviceIndex /*device*/) const override { return true; }
  c10::DeviceIndex deviceCount() const override { return device_count(); }
  c10::DeviceIndex getCurrentDevice() const override { return simulated::current_device; }
  bool isPinnedPtr(const void* address) const override { return is_pinned(address); }
  c10::Allocator* getPinnedMemoryAllocator() const override { return pinned_allocator(); }
};

// Before main(), since LibTorch keeps the first hooks that it finds.
[[maybe_unused]] const bool installed = [] {
  c10::SetAllocator(c10::kCUDA, device_allocator());
  c10::impl::registerDeviceGuard(c10::kCUDA, new Guard);
  at::CUDAHooksRegistry()->Register("CUDAHooks", [](at::CUDAHooksArgs /*none*/) {
    return std::unique_ptr<at::CUDAHooksInterface>(std::make_unique<Hooks>());
  });
  return true;
}();

}  // namespace
}  // namespace kgtrain::simulated

namespace simulated = kgtrain::simulated;

cudaError_t cudaGetDeviceCount(int* count) {
  *count = static_cast<int>(simulated::visible_devices().size());
  return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  *properties = {.name = "simulated GPU",
                 .totalGlobalMem = static_cast<std::size_t>(simulated::capacity_bytes()),
                 .major = simulated::kHopper};
  simulated::visible_devices().at(device).copy(properties->uuid.bytes, sizeof properties->uuid.bytes);
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total) {
  *total = simulated::capacity_bytes();
  *unused = *total - simulated::allocated_bytes();
  return cudaSuccess;
}

std::int8_t c10::cuda::current_device() { return simulated::current_device; }
void c10::cuda::set_device(std::int8_t device) { simulated::current_device = device; }
void c10::cuda::device_synchronize() { simulated::synchronize("synchronizing the device"); }
