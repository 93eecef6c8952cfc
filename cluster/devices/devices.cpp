#include "cluster/devices/devices.h"

#include <ATen/Parallel.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>

#include "base/log.h"
#include "cluster/activity.h"
#include "cluster/devices/machine.h"
#include "cluster/job.h"
#include "kernels/self_check.h"

namespace kgtrain {

DeviceAndPrecision take_device(Group& world, const std::string& device, const std::string& precision) {
  const std::vector<RankFacts> ranks = gather_rank_facts(world);
  const Placement placement = place_ranks(ranks, device, precision);
  at::set_num_threads(placement.threads[world.rank()]);
  log_event("layout", describe(placement, ranks),
            {{"ranks", world.size()},
             {"device", placement.gpus.empty() ? "cpu" : "cuda"},
             {"precision", placement.bf16 ? "bf16" : "fp32"},
             {"threads", placement.threads}});

  DeviceAndPrecision compute{.type = placement.bf16 ? at::kBFloat16 : at::kFloat};
  if (!placement.gpus.empty()) {
    use_gpu(placement.gpus[world.rank()]);
    compute.device = at::Device(at::kCUDA, static_cast<at::DeviceIndex>(placement.gpus[world.rank()]));
  }
  if (const std::string warning = binding_warning(placement); !warning.empty()) log_warning(warning);
  return compute;
}

DeviceAndPrecision set_up_compute(Group& world, const std::string& device, const std::string& precision) {
  const DeviceAndPrecision compute = take_device(world, device, precision);
  if (compute.device.is_cpu()) return compute;
  const Activity activity("checking the kernels", Activity::Kind::kCompute);
  const auto start = std::chrono::steady_clock::now();
  require_correct_kernels(compute.options());
  world.barrier();
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  log_event("kernels_checked",
            fmt::format("the GPU's kernels match their plain definitions ({:.1f} s)", took.count()),
            {{"seconds", took.count()}});
  return compute;
}

std::unique_ptr<Group> split_by_host(Group& group) {
  const std::vector<std::string> hosts = group.all_gather(host_name());
  return group.split(static_cast<int>(std::ranges::find(hosts, host_name()) - hosts.begin()));
}

std::int64_t memory_per_rank(Group& world, at::Device device) {
  const std::int64_t neighbours = std::ranges::count(world.all_gather(host_name()), host_name());
  const std::int64_t own =
      device.is_cuda() ? free_gpu_bytes(device.index()) : available_host_bytes() / neighbours;
  return std::ranges::min(world.all_gather(own));
}

}  // namespace kgtrain
