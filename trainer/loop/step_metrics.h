#pragma once

#include <nlohmann/json.hpp>

#include <chrono>
#include <cstdint>

#include "cluster/devices/gpu_timeline.h"
#include "trainer/loop/learner.h"

namespace kgtrain {

// Sums up the steps between two lines of metrics.jsonl.
class StepMetrics {
 public:
  // With `gpu`, the parts of a step's time are the GPU's.
  StepMetrics(Group& world, at::Device device, GpuTimeline* gpu) : world_(world), device_(device), gpu_(gpu) {
    restart();
  }

  void add(const StepReport& report);
  // The line of the step added last; this rank's own times go to its log. Collective.
  nlohmann::ordered_json line(std::int64_t step, double loss, double grad_norm);
  // Leaves out the time until now.
  void restart();

 private:
  TimeSplit split_so_far() const { return gpu_ != nullptr ? gpu_->time_split() : time_split(); }

  Group& world_;
  at::Device device_;
  GpuTimeline* gpu_;
  StepReport last_;
  std::int64_t steps_ = 0;
  std::int64_t examples_ = 0;
  std::int64_t tokens_ = 0;
  double flops_ = 0;
  std::chrono::steady_clock::time_point started_;
  TimeSplit split_at_start_{};
};

}  // namespace kgtrain
