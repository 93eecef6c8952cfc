// kgtrain's command line over a task whose every step sums a tensor over the GPUs, and then reads it.
// GPU_FAULT=KIND:RANK makes that rank `stall` for a minute, `lag` for a moment or `throw`, before the sum of
// step 3.
#include <nlohmann/json.hpp>

#include <thread>

#include "base/environment.h"
#include "cluster/activity.h"
#include "launch/command_line.h"
#include "trainer/loop/learner.h"

namespace kgtrain {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kFaultyStep = 3;

class SummingLearner final : public Learner {
 public:
  SummingLearner(Group& world, const DeviceAndPrecision& compute, std::int64_t size)
      : own_group_(world.split(0)), values_(zero_tensor({size}, compute.options().dtype(at::kFloat))) {}

  void initialise() override {}

  StepReport step(std::int64_t number) override {
    const Activity activity("toy block", Activity::Kind::kCompute);
    if (number == kFaultyStep) {
      if (strikes("stall")) std::this_thread::sleep_for(1min);
      if (strikes("lag")) std::this_thread::sleep_for(1s);
      if (strikes("throw")) {
        // A collective that no other rank joins: shutting NCCL down in order would wait for ever.
        own_group_->all_sum(values_);
        own_group_->all_sum(values_);
        throw std::runtime_error("the toy broke");
      }
    }
    own_group_->all_sum(values_);
    // More launches than a stream holds, so that the hosts of the waiting ranks block outside any collective.
    for (int launch = 0; launch < 3000; ++launch) values_[0].zero_();
    return {.loss = values_[0], .grad_norm = values_[0], .examples = 1};
  }

  std::vector<LogicalTensor> state() override {
    return {
        {"model/values", {values_.numel()}, at::kFloat, {{0, values_}}, /*replica=*/own_group_->rank() > 0}};
  }

 private:
  bool strikes(const std::string& kind) const {
    return environment_value("GPU_FAULT") == kind + ":" + std::to_string(own_group_->rank());
  }

  std::unique_ptr<Group> own_group_;  // Destroyed while an exception unwinds, as a model's groups are.
  Tensor values_;
};

class SummingStage final : public Stage {
 public:
  explicit SummingStage(const StageSetup& setup) : size_(setup.config.integer("size", 1)) {}

  StageInputs inputs() const override { return {}; }
  std::optional<StepTraits> step_traits() const override { return StepTraits{}; }

  nlohmann::json run(StageContext& context) override {
    SummingLearner learner(context.world, context.compute, size_);
    context.loop.train(learner, {.steps = kFaultyStep + 1});
    return nlohmann::json::object();
  }

 private:
  std::int64_t size_;
};

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  return kgtrain::run_command_line(argc, argv,
                                   [](const std::string& /*task*/, const kgtrain::StageSetup& setup) {
                                     return std::make_unique<kgtrain::SummingStage>(setup);
                                   });
}
