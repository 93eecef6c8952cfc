#pragma once

#include <vector>

#include "cluster/devices/machine.h"
#include "tests/support/world.h"

namespace kgtrain {

// The CPU and, if every rank can have a GPU of its own, this rank's. The first call is collective, so call it
// inside a test and not while registering one.
inline std::vector<at::Device> test_devices() {
  static const std::vector<at::Device> devices = [] {
    std::vector<at::Device> found{at::kCPU};
    const std::vector<RankFacts> ranks = gather_rank_facts(test_world());
    for (const RankFacts& rank : ranks) {
      const auto neighbours = std::ranges::count(ranks, rank.host, &RankFacts::host);
      if (rank.gpus.empty() || (std::ssize(rank.gpus) < neighbours && !rank.may_share_gpu)) return found;
    }
    const int gpu = place_ranks(ranks, "cuda", "auto").gpus[test_world().rank()];
    use_gpu(gpu);
    found.emplace_back(at::kCUDA, static_cast<at::DeviceIndex>(gpu));
    return found;
  }();
  return devices;
}

}  // namespace kgtrain
