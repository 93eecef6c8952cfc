#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include "cluster/stop_request.h"
#include "monitor/job_monitor.h"
#include "trainer/loop/learner.h"
#include "trainer/loop/loop_settings.h"

namespace kgtrain {

class GpuTimeline;

// Thrown on every rank when the job ends early, with what it should save saved.
struct Stopped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The attribute in which a checkpoint carries LoopSetup::provenance.
constexpr const char* kProvenanceAttribute = "provenance";

struct LoopSetup {
  Group& world;
  at::Device device;
  std::string stage;  // Its name.
  std::filesystem::path folder;
  LoopSettings settings;
  double memory_gib = 0;  // What a rank may use; 0 for what the machine has.
  const StopRequests& stop_requests;
  std::optional<std::int64_t> stop_at;
  std::string provenance;  // What the stage is made from.
  MonitorSettings monitor;
  StatusBoard* board = nullptr;         // Rank 0's.
  std::vector<std::string> hosts;       // By rank.
  GpuTimeline* gpu_timeline = nullptr;  // Null on a CPU.
};

// The step loop of one stage.
class TrainingLoop final : public StepLoop {
 public:
  explicit TrainingLoop(LoopSetup setup) : setup_(std::move(setup)) {}

  LoopResult train(Learner& learner, const LoopPlan& plan) override;

  // What train() returned; empty if the stage did not call it.
  const std::optional<LoopResult>& result() const { return result_; }

 private:
  LoopSetup setup_;
  std::optional<LoopResult> result_;
};

}  // namespace kgtrain
