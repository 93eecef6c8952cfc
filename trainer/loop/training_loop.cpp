#include "trainer/loop/training_loop.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "base/log.h"
#include "base/terminal/progress.h"
#include "monitor/logs/trace.h"
#include "monitor/stage_monitor.h"
#include "trainer/loop/loop_checkpoints.h"
#include "trainer/loop/step_metrics.h"

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

// Between evaluations, samples are written so seldom that they take at most this share of the time.
constexpr double kSamplingShare = 0.002;
constexpr std::chrono::seconds kLeastBetweenSamples{60};

// What ranks may see differently after a step.
struct RankView {
  float pace = 0;
  std::uint8_t stop = 0;  // A StopReason.
  bool save_due = false;
  bool writing = false;
  bool samples_due = false;
};

// What they must act on together.
struct Agreement {
  StopReason stop = StopReason::kNone;
  bool save_due = false;
  bool writing = false;
  bool samples_due = false;
  std::vector<float> paces;
};

Agreement agree(Group& world, const RankView& own) {
  Agreement all;
  for (const std::int64_t bits : world.all_gather(std::bit_cast<std::int64_t>(own))) {
    const auto view = std::bit_cast<RankView>(bits);
    all.stop = std::max(all.stop, static_cast<StopReason>(view.stop));
    all.save_due |= view.save_due;
    all.writing |= view.writing;
    all.samples_due |= view.samples_due;
    all.paces.push_back(view.pace);
  }
  return all;
}

// This rank's time at its own work so far, without its waits for others.
double busy_seconds() {
  const TimeSplit split = time_split();
  const auto in = [&](Activity::Kind kind) { return split[static_cast<std::size_t>(kind)]; };
  return in(Activity::Kind::kData) + in(Activity::Kind::kCompute) + in(Activity::Kind::kOptimizer);
}

// One call of train().
class Training {
 public:
  Training(const LoopSetup& setup, const LoopPlan& plan, Learner& learner)
      : setup_(setup),
        plan_(plan),
        learner_(learner),
        checkpoints_(setup, plan, learner),
        state_(checkpoints_.resume()),
        metrics_(setup.world, setup.device, setup.gpu_timeline) {}

  LoopResult run() {
    announce();
    if (setup_.board != nullptr) {
      monitor_.emplace(StageMonitor::Setup{setup_.folder, state_.step, plan_.steps,
                                           setup_.monitor.tensorboard, setup_.hosts},
                       *setup_.board);
    }
    if (setup_.stop_at && *setup_.stop_at <= state_.step) stop(StopReason::kStopAt);
    if (!is_over()) {
      take_steps();
    } else if (state_.scores.empty()) {
      // There are no steps, or `steps` or `patience` was lowered.
      evaluate();
      save(/*training_goes_on=*/false);
    }
    if (state_.step < plan_.steps) {
      log_info(fmt::format("{}: ending at step {} of {}, since {} evaluations brought no better {}",
                           setup_.stage, state_.step, plan_.steps, state_.evaluations_since_best,
                           plan_.best_by));
    }
    if (!setup_.settings.checkpoint.enabled) {
      throw Stopped(setup_.stage + " took its last step, but cannot complete with checkpoint.enabled=false");
    }
    return checkpoints_.choose(state_);
  }

 private:
  bool is_over() const {
    return state_.step >= plan_.steps || (plan_.patience && state_.evaluations_since_best >= *plan_.patience);
  }

  void announce() const {
    if (state_.step > plan_.steps) {
      throw InputError(
          {{setup_.folder},
           fmt::format("the stage is at step {}, beyond the {} steps asked for", state_.step, plan_.steps),
           fmt::format("ask for more, or start afresh with --redo {}", setup_.stage)});
    }
    if (state_.step == 0)
      return log_info(fmt::format("{}: {} for {} steps", setup_.stage, plan_.trains ? "training" : "working",
                                  plan_.steps));
    log_event("resume",
              !is_over()
                  ? fmt::format("{}: resuming from the checkpoint of step {}; continuing at step {} of {}",
                                setup_.stage, state_.step, state_.step + 1, plan_.steps)
                  : fmt::format("{}: resuming after its last step, {}", setup_.stage, state_.step),
              {{"step", state_.step}});
  }

  void take_steps() {
    StopReason reason = StopReason::kNone;
    {
      Progress progress(setup_.stage, plan_.steps, "steps", state_.step);
      metrics_.restart();
      while (!is_over() && reason == StopReason::kNone) {
        reason = take_step();
        progress.update(state_.step, note_);
      }
    }
    if (reason != StopReason::kNone) stop(reason);
  }

  StopReason take_step() {
    const std::int64_t step = ++state_.step;
    const TraceSettings& tracing = setup_.settings.trace;
    note_position(setup_.stage, step);
    if (step == tracing.from_step) trace_.emplace(setup_.world, setup_.gpu_timeline);
    const float pace = learn(step);

    const StopReason stop = step == setup_.stop_at ? StopReason::kStopAt : setup_.stop_requests.pending();
    const Agreement agreed = agree(setup_.world, {.pace = pace,
                                                  .stop = static_cast<std::uint8_t>(stop),
                                                  .save_due = checkpoints_.due_by_time(),
                                                  .writing = checkpoints_.writing(),
                                                  .samples_due = Clock::now() >= next_samples_});
    if (monitor_) monitor_->note_step(step, agreed.paces);
    if (!agreed.writing) checkpoints_.finish_saving();
    bool ends = step == plan_.steps || agreed.stop != StopReason::kNone;
    const bool evaluates =
        step == plan_.steps || (plan_.evaluate_every > 0 && step % plan_.evaluate_every == 0);
    const bool logs = evaluates || step % setup_.settings.log_every == 0;
    // By the clock, a save waits for the one before it rather than making training wait.
    const bool saves =
        ends || !plan_.trains || checkpoints_.due_by_steps(step) || (agreed.save_due && !agreed.writing);

    if (plan_.trains && (logs || saves || setup_.device.is_cpu())) read_outcomes();
    state_.scores.clear();
    // A job that must stop has no time to spare.
    if (logs) log_step(evaluates, (evaluates || agreed.samples_due) && agreed.stop == StopReason::kNone);
    ends = ends || is_over();
    if (saves || ends || checkpoints_.is_best(state_)) save(/*training_goes_on=*/!ends);
    if (trace_ && (ends || step - tracing.from_step + 1 == tracing.steps)) {
      trace_->finish(setup_.folder / "trace.json");
      trace_.reset();
    }
    return agreed.stop;
  }

  // Returns this rank's pace.
  float learn(std::int64_t step) {
    const double busy_before = busy_seconds();
    const Activity activity(plan_.trains ? "step" : "working", Activity::Kind::kCompute);
    const StepReport report = learner_.step(step);
    metrics_.add(report);
    const auto as_row = [](const Tensor& scalar) { return scalar.detach().to(at::kDouble).view({1}); };
    if (plan_.trains) unread_.push_back(concatenate({as_row(report.loss), as_row(report.grad_norm)}));
    return pace_of(busy_seconds() - busy_before, report.own_share);
  }

  // Brings the steps' losses and norms to the host, and counts those that were not finite.
  void read_outcomes() {
    const Activity activity("waiting for the device", Activity::Kind::kCompute);
    const std::vector<double> values = to_vector<double>(concatenate(unread_));
    std::int64_t step = state_.step - std::ssize(unread_) + 1;
    unread_.clear();
    for (std::size_t position = 0; position < values.size(); position += 2, ++step) {
      loss_ = values[position];
      grad_norm_ = values[position + 1];
      if (std::isfinite(loss_) && std::isfinite(grad_norm_)) {
        state_.skipped_in_a_row = 0;
      } else {
        count_skipped(step);
      }
    }
  }

  void count_skipped(std::int64_t step) {
    ++state_.skipped_steps;
    log_warning_event(
        "skipped_step",
        fmt::format("{}: skipped step {}, which is not finite (loss {:.5g}, grad_norm {:.5g}); {} so far",
                    setup_.stage, step, loss_, grad_norm_, state_.skipped_steps),
        {{"step", step}});
    if (++state_.skipped_in_a_row < setup_.settings.max_non_finite_steps) return;
    checkpoints_.finish_saving();
    throw Error({{setup_.folder},
                 fmt::format("{} steps in a row, up to step {}, had a loss or gradient that is not finite",
                             state_.skipped_in_a_row, step),
                 "run again from the last checkpoint with a lower learning_rate or precision=fp32"});
  }

  void log_step(bool evaluates, bool samples) {
    nlohmann::ordered_json line = metrics_.line(state_.step, loss_, grad_norm_);
    line["skipped_steps"] = state_.skipped_steps;
    if (plan_.trains) note_ = fmt::format("loss {:.4f}", loss_);
    if (evaluates) evaluate();
    for (const auto& [name, score] : state_.scores) line.emplace(name, score);
    if (samples && setup_.monitor.samples > 0) write_samples();
    metrics_.restart();
    const Activity activity("writing metrics.jsonl", Activity::Kind::kSaving);
    if (monitor_) monitor_->add_metrics(line);
  }

  void write_samples() {
    const Activity activity("writing samples", Activity::Kind::kCompute);
    const Clock::time_point start = Clock::now();
    const std::vector<Sample> samples = learner_.samples(setup_.monitor.samples);
    if (monitor_) monitor_->add_samples(state_.step, samples);
    const auto pause = std::chrono::duration_cast<Clock::duration>((Clock::now() - start) / kSamplingShare);
    next_samples_ = start + std::max<Clock::duration>(pause, kLeastBetweenSamples);
  }

  void evaluate() {
    const Activity activity("evaluation", Activity::Kind::kCompute);
    // Rank 0's, so that rounding cannot make ranks disagree on which checkpoint is best.
    state_.scores = learner_.evaluate();
    std::string text;
    for (auto& [name, score] : state_.scores) {
      score = std::bit_cast<double>(setup_.world.all_gather(std::bit_cast<std::int64_t>(score)).front());
      text += fmt::format(", {} {:.5g}", name, score);
    }
    if (text.empty()) return;
    state_.evaluations_since_best = checkpoints_.is_best(state_) ? 0 : state_.evaluations_since_best + 1;
    log_event("evaluation", fmt::format("{}: step {}{}", setup_.stage, state_.step, text),
              {{"step", state_.step}, {"scores", state_.scores}});
  }

  void save(bool training_goes_on) {
    const Activity activity("saving", Activity::Kind::kSaving);
    // A resume does not write the lines up to its checkpoint again.
    if (monitor_) monitor_->sync();
    checkpoints_.save(state_, training_goes_on);
  }

  [[noreturn]] void stop(StopReason reason) const {
    throw Stopped(fmt::format("stopped {} at step {} of {}, because {}", setup_.stage, state_.step,
                              plan_.steps, describe(reason)));
  }

  const LoopSetup& setup_;
  const LoopPlan& plan_;
  Learner& learner_;
  LoopCheckpoints checkpoints_;
  LoopState state_;
  StepMetrics metrics_;
  std::optional<StageMonitor> monitor_;  // Rank 0's.
  Clock::time_point next_samples_ = Clock::now() + kLeastBetweenSamples;
  std::optional<Trace> trace_;
  Tensors unread_;  // The loss and norm of each step since read_outcomes(), on the device.
  // Of the last step that was read. The log shows NaN as null.
  double loss_ = NAN;
  double grad_norm_ = NAN;
  std::string note_;
};

}  // namespace

LoopResult TrainingLoop::train(Learner& learner, const LoopPlan& plan) {
  if (setup_.stop_at > plan.steps) {
    throw InputError({.cause = fmt::format("--stop-at {}:{} is beyond the stage's {} steps", setup_.stage,
                                           *setup_.stop_at, plan.steps),
                      .remedy = "stop earlier, or use --until"});
  }
  if (plan.patience && (plan.best_by.empty() || plan.evaluate_every == 0)) {
    throw InputError(
        {.cause = fmt::format("{} has `patience`, but no evaluations that choose a checkpoint", setup_.stage),
         .remedy = "give it dev data and an evaluate_every above 0, or leave `patience` out"});
  }
  Training training(setup_, plan, learner);
  const bool at_once = set_stop_at_once(false);
  result_ = training.run();
  set_stop_at_once(at_once);
  note_position(setup_.stage, 0);
  return *result_;
}

}  // namespace kgtrain
