#include "shards/memory_budget.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <utility>

#include "kernels/host_memory.h"

namespace kgtrain {
namespace {

// What `ulimit -v` and `ulimit -d` leave to this process. Some clusters limit a job by them.
std::int64_t bytes_within_limits() {
  std::int64_t all_pages = 0, data_pages = 0, skipped = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> skipped >> skipped >> skipped >> skipped >> data_pages;
  std::int64_t left = std::numeric_limits<std::int64_t>::max();
  for (const auto& [resource, pages] :
       {std::pair(RLIMIT_AS, all_pages), std::pair(RLIMIT_DATA, data_pages)}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) == 0 && std::cmp_less(limit.rlim_cur, left))
      left = std::min(left, static_cast<std::int64_t>(limit.rlim_cur) - pages * ::sysconf(_SC_PAGESIZE));
  }
  return std::max<std::int64_t>(left, 0);
}

std::int64_t host_bytes_per_rank(Group& world) {
  release_freed_memory();  // What earlier work kept would not count as available.
  const std::int64_t within_limits = std::ranges::min(world.all_gather(bytes_within_limits()));
  return std::min(memory_per_rank(world, at::kCPU), within_limits);
}

std::string rounded_gib(double bytes) {
  const double gib = bytes / (1 << 30);
  return gib < 1e6 ? fmt::format("{:.2f} GiB", gib) : fmt::format("{:.1e} GiB", gib);
}

}  // namespace

MemoryBudget::MemoryBudget(Group& world, at::Device device, std::optional<std::int64_t> configured)
    : on_gpu_(!device.is_cpu()),
      host_(host_bytes_per_rank(world)),
      device_(configured.value_or(on_gpu_ ? memory_per_rank(world, device) : host_)) {}

MemoryBudget::Use MemoryBudget::scarcest(const MemoryNeed& need) const {
  const auto use = [](double needed, std::int64_t available) {
    return Use{needed, static_cast<double>(std::max<std::int64_t>(available, 1))};
  };
  if (!on_gpu_) return use(need.host + need.device, device_);
  return std::ranges::max(use(need.host, host_), use(need.device, device_), {},
                          [](const Use& each) { return each.needed / each.available; });
}

double MemoryBudget::share(const MemoryNeed& need) const {
  const auto [needed, available] = scarcest(need);
  return needed / available;
}

std::string MemoryBudget::shortage(const MemoryNeed& need) const {
  const auto [needed, available] = scarcest(need);
  return fmt::format("about {}, and a rank has {}", rounded_gib(needed), rounded_gib(available));
}

}  // namespace kgtrain
