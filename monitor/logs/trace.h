#pragma once

#include <chrono>
#include <filesystem>

#include "cluster/collectives/group.h"

namespace kgtrain {

class GpuTimeline;

// Records every rank's activities for a Chrome trace. Both calls are collective.
class Trace {
 public:
  // The ranks' clocks start together, at a barrier. With `gpu`, a rank has a second track for its GPU.
  Trace(Group& world, GpuTimeline* gpu);

  void finish(const std::filesystem::path& path);

 private:
  Group& world_;
  GpuTimeline* gpu_;
  std::chrono::steady_clock::time_point origin_;
};

}  // namespace kgtrain
