#include "trainer/loop/resumable_work.h"

#include "trainer/loop/learner.h"

namespace kgtrain {
namespace {

// A checkpoint holds only the number of items done.
class WorkSteps final : public Learner {
 public:
  WorkSteps(ResumableWork& work, const WorkPlan& plan, int rank) : work_(work), plan_(plan), rank_(rank) {}

  StepReport complete_up_to(std::int64_t end) {
    const std::int64_t first = done();
    if (end <= first) return {};
    const std::int64_t tokens = work_.complete(first, end);
    done() = end;
    return {.examples = end - first, .tokens = tokens};
  }

  void initialise() override {}
  StepReport step(std::int64_t number) override { return complete_up_to(plan_.items * number / plan_.steps); }
  std::vector<LogicalTensor> state() override {
    return {{plan_.unit, {1}, at::kLong, {{0, done_}}, /*replica=*/rank_ != 0}};
  }
  void restored() override { done() = work_.recover(done()); }
  std::map<std::string, double> evaluate() override { return {{plan_.unit, done()}}; }

 private:
  std::int64_t& done() { return elements<std::int64_t>(done_).front(); }

  ResumableWork& work_;
  const WorkPlan& plan_;
  int rank_;
  Tensor done_ = zero_tensor({1}, at::kLong);
};

}  // namespace

void work_through(ResumableWork& work, const WorkPlan& plan, StageContext& context) {
  WorkSteps steps(work, plan, context.world.rank());
  context.loop.train(steps, {.steps = plan.steps, .evaluate_every = 1, .trains = false});
  steps.complete_up_to(plan.items);  // Some are left if `steps` was lowered to the checkpoint's.
}

}  // namespace kgtrain
