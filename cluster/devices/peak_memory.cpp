#include "cluster/devices/peak_memory.h"

#include <ATen/DeviceAccelerator.h>

#include <fstream>
#include <string>

namespace kgtrain {

std::int64_t peak_memory_bytes(c10::Device device) {
  if (!device.is_cpu()) return at::accelerator::getDeviceStats(device.index()).allocated_bytes.front().peak;
  // getrusage would include what the parent held when it forked.
  std::ifstream status("/proc/self/status");
  for (std::string word; word != "VmHWM:" && status >> word;) {
  }
  std::int64_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

void reset_peak_memory(c10::Device device) {
  if (!device.is_cpu()) at::accelerator::resetPeakStats(device.index());
}

}  // namespace kgtrain
