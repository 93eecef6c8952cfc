// usage: count_steps CONFIG STAGE STEPS [KEY=VALUE...]
// Takes a stage's first steps as a dry run on the simulated GPU, with its own data, batches and layout, and
// prints each step's counts as JSON. The stages before it must be complete. bench/gpu_counts.py runs this.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "cluster/devices/peak_memory.h"
#include "cluster/job.h"
#include "pipeline/run_config.h"
#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/stream.h"
#include "trainer/loop/learner.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// A dry run has no values, so it neither initialises, evaluates nor saves.
class CountingLoop final : public StepLoop {
 public:
  CountingLoop(Group& world, at::Device device, std::int64_t steps)
      : world_(world), device_(device), steps_(steps) {}

  LoopResult train(Learner& learner, const LoopPlan& /*plan*/) override {
    learner.step(1);  // Gradients and communicators are made at first use.
    for (std::int64_t step = 2; step <= steps_ + 1; ++step) {
      simulated::take_counts();
      reset_peak_memory(device_);
      const std::int64_t state_bytes = world_.max(simulated::allocated_bytes());
      const StepReport report = learner.step(step);
      const simulated::Counts counts = simulated::take_counts();
      counted.push_back({{"examples", report.examples},
                         {"tokens", report.tokens},
                         {"launches", counts.launches},
                         {"syncs", counts.syncs},
                         {"moved_bytes", counts.moved_bytes},
                         {"misaligned_products", counts.misaligned_products},
                         {"peak_bytes", world_.max(peak_memory_bytes(device_))},
                         {"state_bytes", state_bytes},
                         {"launches_by_name", counts.launches_by_name}});
    }
    return {};
  }

  nlohmann::json counted;

 private:
  Group& world_;
  at::Device device_;
  std::int64_t steps_;
};

ExitCode count_steps(Group& world, const std::vector<std::string>& arguments) {
  const RunConfig config =
      load_run_config(arguments.at(0), {arguments.begin() + 3, arguments.end()}, make_stage);
  const auto stage =
      std::ranges::find(config.stages, arguments[1], [](const auto& one) { return one.setup.name; });
  if (stage == config.stages.end()) throw InputError({.cause = "there is no stage " + arguments[1]});
  const DeviceAndPrecision compute = take_device(world, "cuda", config.precision);
  simulated::start_dry_run();
  if (world.rank() == 0) create_folder(stage->setup.folder());
  CountingLoop loop(world, compute.device, std::stoi(arguments[2]));
  StageContext context{world, compute, config.layout, loop};
  stage->stage->run(context);
  if (world.rank() == 0) fmt::print("{}\n", loop.counted.dump());
  return ExitCode::kDone;
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  return kgtrain::run_job([&](kgtrain::Group& world) {
    if (argc < 4)
      throw kgtrain::InputError({.cause = "usage: count_steps CONFIG STAGE STEPS [KEY=VALUE...]"});
    return kgtrain::count_steps(world, {argv + 1, argv + argc});
  });
}
