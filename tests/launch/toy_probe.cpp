// kgtrain's command line over two toy tasks that start at once, and that fail on request:
// TOY_FAULT=KIND:RANK:STEP[:COUNT] with KIND nan, throw, hang, slow_evaluation, slow_write, blocked_write,
// slow_step, quota or failed_metadata, and TOY_STEP_MS.

#include <ATen/ops/scalar_tensor.h>
#include <nlohmann/json.hpp>
#include <sys/syscall.h>
#include <unistd.h>

#include <cmath>
#include <sstream>
#include <thread>

#include "base/environment.h"
#include "base/files.h"
#include "base/keyed_random.h"
#include "cluster/activity.h"
#include "launch/command_line.h"
#include "trainer/loop/learner.h"

namespace kgtrain {
namespace {

using namespace std::chrono_literals;

class Fault {
 public:
  Fault() {
    std::istringstream text(environment_value("TOY_FAULT"));
    std::getline(text, kind_, ':');
    char colon = 0;
    text >> rank_ >> colon >> step_ >> colon >> count_;
  }

  bool strikes(const char* kind, int rank, std::int64_t step) const {
    return kind_ == kind && rank == rank_ && step >= step_ && step < step_ + count_;
  }

 private:
  std::string kind_;
  int rank_ = 0;
  std::int64_t step_ = 0;
  std::int64_t count_ = 1;
};

struct ToySettings {
  std::int64_t size;
  std::int64_t steps;
  std::int64_t batch_size;
  double learning_rate;
  std::int64_t evaluate_every;
  double best_mean;  // The dev loss is least where the weights' mean passes this.
};

// Gradient descent with momentum towards noisy ones, each rank owning a slice of the weights.
class ToyLearner final : public Learner {
 public:
  ToyLearner(Group& world, const ToySettings& settings, std::uint64_t seed)
      : world_(world),
        settings_(settings),
        key_(seed),
        begin_(settings.size * world.rank() / world.size()),
        weights_(empty_tensor({settings.size * (world.rank() + 1) / world.size() - begin_})),
        momentum_(empty_tensor({weights_.numel()})) {}

  void initialise() override {
    weights_.zero_();
    momentum_.zero_();
  }

  StepReport step(std::int64_t number) override {
    step_ = number;
    const Activity activity("toy block", Activity::Kind::kCompute);
    const std::chrono::milliseconds work(std::stoi(environment_value("TOY_STEP_MS", "0")));
    std::this_thread::sleep_for(fault_.strikes("slow_step", world_.rank(), number) ? work * 3 / 2 : work);
    if (fault_.strikes("throw", world_.rank(), number)) throw std::runtime_error("the toy broke");
    if (fault_.strikes("hang", world_.rank(), number)) std::this_thread::sleep_for(1min);

    const Tensor gradient = weights_.sub(1 + 0.1 * key_.normal(number));
    if (fault_.strikes("nan", world_.rank(), number)) gradient.fill_(NAN);
    const double loss = mean(gradient.square());
    if (std::isfinite(loss)) weights_.sub_(momentum_.mul_(0.5).add_(gradient), settings_.learning_rate);
    return {.loss = at::scalar_tensor(loss),
            .grad_norm = at::scalar_tensor(std::sqrt(loss)),
            .learning_rate = settings_.learning_rate,
            .examples = settings_.batch_size,
            .tokens = 10 * settings_.batch_size,
            .flops = 1e6};
  }

  std::vector<LogicalTensor> state() override {
    return {{"model/weights", {settings_.size}, at::kFloat, {{begin_, weights_}}},
            {"optimizer/weights/momentum", {settings_.size}, at::kFloat, {{begin_, momentum_}}}};
  }

  std::map<std::string, double> evaluate() override {
    for (int part = 0; fault_.strikes("slow_evaluation", world_.rank(), step_) && part < 40; ++part) {
      std::this_thread::sleep_for(100ms);
      note_progress();
    }
    return {{"dev_loss", std::abs(mean_weight() - settings_.best_mean)}};
  }

  double mean_weight() { return mean(weights_); }

 private:
  double mean(const Tensor& slice) {
    const Tensor total = slice.sum(at::kDouble).view({1});
    world_.all_sum(total);
    return total.item<double>() / static_cast<double>(settings_.size);
  }

  Group& world_;
  ToySettings settings_;
  RandomKey key_;
  Fault fault_;
  std::int64_t begin_;
  std::int64_t step_ = 0;
  Tensor weights_;
  Tensor momentum_;
};

class FitStage final : public Stage {
 public:
  explicit FitStage(const StageSetup& setup)
      : settings_{.size = setup.config.integer("size", 1001),
                  .steps = setup.config.integer("steps", 20),
                  .batch_size = setup.config.integer("batch_size", 4),
                  .learning_rate = setup.config.number("learning_rate", 0.01),
                  .evaluate_every = setup.config.integer("evaluate_every", 0),
                  .best_mean = setup.config.number("best_mean", 2)},
        seed_(setup.seed) {
    setup.config.integer("micro_batch_tokens", 1);
    if (!setup.find_earlier("count").empty()) inputs_.stages.push_back(setup.find_earlier("count"));
    init_from_ = setup.config.optional_text("init_from").value_or("");
  }

  StageInputs inputs() const override { return inputs_; }

  std::optional<StepTraits> step_traits() const override {
    return StepTraits{{"steps", "learning_rate", "evaluate_every"}, {"micro_batch_tokens"}, init_from_};
  }

  nlohmann::json run(StageContext& context) override {
    ToyLearner learner(context.world, settings_, seed_);
    const LoopResult result =
        context.loop.train(learner, {settings_.steps, settings_.evaluate_every, "dev_loss"});
    return {{"scores", result.scores}, {"mean_weight", learner.mean_weight()}};
  }

 private:
  ToySettings settings_;
  std::uint64_t seed_;
  StageInputs inputs_;
  std::filesystem::path init_from_;
};

class CountStage final : public Stage {
 public:
  explicit CountStage(const StageSetup& setup) : file_(setup.data / setup.config.text("file", "words.txt")) {}

  StageInputs inputs() const override { return {.files = {file_}}; }
  nlohmann::json run(StageContext&) override { return {{"bytes", read_file(file_).size()}}; }

 private:
  std::filesystem::path file_;
};

std::unique_ptr<Stage> make_toy_stage(const std::string& task, const StageSetup& setup) {
  if (task == "count") return std::make_unique<CountStage>(setup);
  return std::make_unique<FitStage>(setup);
}

}  // namespace
}  // namespace kgtrain

// Stands between the product and the C library, as a failing disk would.
extern "C" ssize_t pwrite(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  using namespace std::chrono_literals;
  static const kgtrain::Fault fault;
  static const int rank = std::stoi(kgtrain::environment_value("PMIX_RANK", "0"));
  std::error_code ignored;
  const std::string name =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored).filename();
  const std::int64_t step =
      name.find(".h5.tmp") != std::string::npos ? std::stoll(name.substr(name.find('-') + 1)) : -1;
  const bool elements = count > 100000;
  if (elements && fault.strikes("slow_write", rank, step)) std::this_thread::sleep_for(400ms);
  if (elements && fault.strikes("blocked_write", rank, step)) std::this_thread::sleep_for(1min);
  if (fault.strikes("quota", rank, step) || (count < 60000 && fault.strikes("failed_metadata", rank, step))) {
    errno = EDQUOT;
    return -1;
  }
  return ::syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}

extern "C" ssize_t pwrite64(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  return pwrite(descriptor, bytes, count, offset);
}

int main(int argc, char** argv) { return kgtrain::run_command_line(argc, argv, kgtrain::make_toy_stage); }
