#pragma once

#include <chrono>
#include <filesystem>

#include "cluster/group.h"

namespace kgtrain {

// Records every rank's activities for a Chrome trace. Both calls are collective.
class Trace {
 public:
  // The ranks' clocks start together, at a barrier.
  explicit Trace(Group& world);

  void finish(const std::filesystem::path& path);

 private:
  Group& world_;
  std::chrono::steady_clock::time_point origin_;
};

}  // namespace kgtrain
