#include "cluster/devices/placement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.h"

namespace kgtrain {
namespace {

using Ranks = std::vector<RankFacts>;

std::map<std::string, std::vector<int>> ranks_by_host(const Ranks& ranks) {
  std::map<std::string, std::vector<int>> hosts;
  for (int rank = 0; rank < std::ssize(ranks); ++rank) hosts[ranks[rank].host].push_back(rank);
  return hosts;
}

bool wants_gpus(const Ranks& ranks, const std::string& device) {
  if (device != "auto") return device == "cuda";
  return std::ranges::any_of(ranks,
                             [](const RankFacts& rank) { return rank.given_gpus || !rank.gpus.empty(); });
}

void require_gpus(const Ranks& ranks, const std::string& device) {
  const std::string reason = device == "cuda" ? "the device is cuda" : "this job has GPUs";
  for (int rank = 0; rank < std::ssize(ranks); ++rank) {
    if (!ranks[rank].cuda_build) {
      throw InputError({.cause = reason + ", but this kgtrain was built without CUDA",
                        .remedy = "build it with KGTRAIN_DEVICE=cuda, or set the device to cpu"});
    }
    if (ranks[rank].gpus.empty()) {
      throw InputError(
          {.cause = fmt::format("{}, but rank {} on {} can use no GPU", reason, rank, ranks[rank].host),
           .remedy = "check nvidia-smi and CUDA_VISIBLE_DEVICES there, or set the device to cpu"});
    }
  }
}

std::vector<int> assign_gpus(const Ranks& ranks) {
  std::vector<int> chosen(ranks.size());
  const bool may_share = std::ranges::all_of(ranks, &RankFacts::may_share_gpu);
  for (const auto& [host, members] : ranks_by_host(ranks)) {
    std::map<std::string, int> users;
    for (int local = 0; local < std::ssize(members); ++local) {
      const int rank = members[local];
      chosen[rank] = local % static_cast<int>(ranks[rank].gpus.size());
      const Gpu& gpu = ranks[rank].gpus[chosen[rank]];
      const auto [first, unused] = users.emplace(gpu.uuid, rank);
      if (unused || may_share) continue;
      throw InputError({.cause = fmt::format("ranks {} and {} on {} would share a GPU ({}, UUID {})",
                                             first->second, rank, host, gpu.name, gpu.uuid),
                        .remedy = "start one rank for each GPU; NCCL 2.30 and later can share one with "
                                  "NCCL_MULTI_RANK_GPU_ENABLE=1"});
    }
  }
  return chosen;
}

// Each core is divided equally among the ranks that may run on it.
void assign_threads(const Ranks& ranks, Placement& placement) {
  placement.threads.resize(ranks.size());
  for (const auto& [host, members] : ranks_by_host(ranks)) {
    std::map<int, int> users;
    for (const int rank : members) {
      for (const int core : ranks[rank].cores) ++users[core];
    }
    for (const int rank : members) {
      const RankFacts& facts = ranks[rank];
      double share = 0;
      for (const int core : facts.cores) share += 1.0 / users[core];
      if (facts.core_quota > 0)
        share = std::min(share, facts.core_quota / static_cast<double>(members.size()));
      const int fair = std::max(1, static_cast<int>(std::floor(share + 1e-6)));
      if (fair == 1) ++placement.ranks_with_one_core;
      placement.threads[rank] = facts.requested_threads > 0 ? facts.requested_threads : fair;
    }
    const RankFacts& first = ranks[members.front()];
    const int usable = first.core_quota > 0 ? std::min(first.host_cores, static_cast<int>(first.core_quota))
                                            : first.host_cores;
    placement.idle_cores += std::max(0, usable - static_cast<int>(users.size()));
  }
}

bool choose_bf16(const Ranks& ranks, const std::vector<int>& gpus, const std::string& precision) {
  if (precision == "fp32") return false;
  for (int rank = 0; rank < std::ssize(ranks); ++rank) {
    if (gpus.empty() ? ranks[rank].cpu_prefers_bf16 : ranks[rank].gpus[gpus[rank]].has_bf16) continue;
    if (precision == "auto") return false;
    if (gpus.empty()) continue;  // Any CPU can emulate it.
    throw InputError(
        {.cause = fmt::format("the {} of rank {} has no bf16", ranks[rank].gpus[gpus[rank]].name, rank),
         .remedy = "set the precision to fp32 or auto"});
  }
  return true;
}

const char* plural(std::size_t count) { return count == 1 ? "" : "s"; }

}  // namespace

Placement place_ranks(const Ranks& ranks, const std::string& device, const std::string& precision) {
  if (device != "auto" && device != "cpu" && device != "cuda") {
    throw InputError(
        {.cause = fmt::format("there is no device '{}'", device), .remedy = "use auto, cpu or cuda"});
  }
  if (precision != "auto" && precision != "bf16" && precision != "fp32") {
    throw InputError(
        {.cause = fmt::format("there is no precision '{}'", precision), .remedy = "use auto, bf16 or fp32"});
  }
  Placement placement;
  if (wants_gpus(ranks, device)) {
    require_gpus(ranks, device);
    placement.gpus = assign_gpus(ranks);
  }
  assign_threads(ranks, placement);
  placement.bf16 = choose_bf16(ranks, placement.gpus, precision);
  return placement;
}

std::string binding_warning(const Placement& placement) {
  const char* more_cores = "give each more cores with `mpirun --map-by slot:PE=N` or `--bind-to none`";
  if (placement.gpus.empty() && placement.idle_cores > 0) {
    return fmt::format("the ranks' bindings leave {} of the job's cores idle; start more ranks, or {}",
                       placement.idle_cores, more_cores);
  }
  if (!placement.gpus.empty() && placement.ranks_with_one_core > 0) {
    return fmt::format(
        "{} of the {} ranks have only one core, which the threads that feed the GPU and NCCL must share; {}, "
        "or under SLURM with slurm.cpus_per_rank",
        placement.ranks_with_one_core, placement.gpus.size(), more_cores);
  }
  return "";
}

std::string describe(const Placement& placement, const Ranks& ranks) {
  std::set<std::string> models;
  for (std::size_t rank = 0; rank < placement.gpus.size(); ++rank) {
    models.insert(ranks[rank].gpus[placement.gpus[rank]].name);
  }
  const std::size_t hosts = ranks_by_host(ranks).size();
  const auto [fewest, most] = std::ranges::minmax(placement.threads);
  return fmt::format("{} rank{} on {} host{}; device: {}; precision: {}; {} thread{} a rank", ranks.size(),
                     plural(ranks.size()), hosts, plural(hosts),
                     models.empty() ? "cpu" : fmt::format("cuda ({})", fmt::join(models, ", ")),
                     placement.bf16 ? "bf16" : "fp32",
                     fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most),
                     plural(most));
}

}  // namespace kgtrain
