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
#include "kernels/cpu_features.h"
#include "kernels/exact.h"
#include "kernels/self_check.h"

namespace kgtrain {
namespace {

void enter_exact_mode(Group& world, const DeviceAndPrecision& compute) {
  const std::string own =
      compute.device.is_cpu() ? cpu_kind() : visible_gpus().at(compute.device.index()).name;
  const std::vector<std::string> kinds = world.all_gather(own);
  const std::vector<std::string> hosts = world.all_gather(host_name());
  for (std::size_t rank = 1; rank < kinds.size(); ++rank) {
    if (kinds[rank] == kinds.front()) continue;
    throw InputError(
        {.cause = fmt::format("exact results need one kind of processor, but rank 0 on {} has '{}' "
                              "and rank {} on {} has '{}'",
                              hosts.front(), kinds.front(), rank, hosts[rank], kinds[rank]),
         .remedy = "choose hosts of one kind, as SLURM's --constraint does"});
  }
  make_exact(fmt::format("{} on {}", compute.type == at::kFloat ? "fp32" : "bf16", own),
             at::get_num_threads());
  log_info("results are exact, in " + exact_arithmetic());
}

}  // namespace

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

DeviceAndPrecision set_up_compute(Group& world, const std::string& device, const std::string& precision,
                                  bool exact) {
  const DeviceAndPrecision compute = take_device(world, device, precision);
  if (exact) enter_exact_mode(world, compute);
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
