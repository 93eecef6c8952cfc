#include "trainer/loop/loop_checkpoints.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "base/log.h"
#include "cluster/devices/devices.h"
#include "cluster/devices/peak_memory.h"
#include "kernels/exact.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

constexpr const char* kArithmeticAttribute = "exact_arithmetic";

// The run goes on all the same: it is better than one that is lost.
void warn_of_other_arithmetic(const Attributes& attributes, const std::string& stage) {
  const auto before = attributes.find(kArithmeticAttribute);
  if (before == attributes.end() || before->second == exact_arithmetic()) return;
  log_warning(
      fmt::format("{}: its checkpoint was computed in {}, and this job computes in {}, so the result will "
                  "not have the bits of a run that stayed on either",
                  stage, printable(before->second), exact_arithmetic()));
}

Attributes to_attributes(const LoopState& state) {
  return {{"step", std::to_string(state.step)},
          {"skipped_steps", std::to_string(state.skipped_steps)},
          {"skipped_in_a_row", std::to_string(state.skipped_in_a_row)},
          {"evaluations_since_best", std::to_string(state.evaluations_since_best)},
          {"scores", nlohmann::json(state.scores).dump()}};
}

LoopState from_attributes(const Attributes& attributes, const std::filesystem::path& path) try {
  LoopState state{.step = std::stoll(attributes.at("step")),
                  .skipped_steps = std::stoll(attributes.at("skipped_steps")),
                  .skipped_in_a_row = std::stoll(attributes.at("skipped_in_a_row"))};
  // Version 0.1 did not count them.
  if (const auto count = attributes.find("evaluations_since_best"); count != attributes.end())
    state.evaluations_since_best = std::stoll(count->second);
  const nlohmann::json scores = nlohmann::json::parse(attributes.at("scores"));
  for (const auto& [name, score] : scores.items())
    state.scores[name] = score.is_null() ? NAN : score.get<double>();
  return state;
} catch (const std::out_of_range&) {
  throw InputError({{path}, "this tensor file is not a checkpoint", "move it out of the folder"});
}

}  // namespace

LoopCheckpoints::LoopCheckpoints(const LoopSetup& setup, const LoopPlan& plan, Learner& learner)
    : setup_(setup),
      settings_(setup.settings.checkpoint),
      plan_(plan),
      learner_(learner),
      store_(setup.world, setup.folder, settings_.keep),
      in_background_(settings_.background) {}

LoopState LoopCheckpoints::restore(std::int64_t step) {
  const Attributes attributes = store_.restore(step, learner_.state());
  learner_.restored();
  warn_of_other_arithmetic(attributes, setup_.stage);
  return from_attributes(attributes, checkpoint_path(setup_.folder, step));
}

LoopState LoopCheckpoints::resume() {
  LoopState state;
  if (const std::optional<std::int64_t> step = store_.newest_whole()) {
    state = restore(*step);
    find_best();
  } else {
    learner_.initialise();
  }
  if (settings_.enabled && state.step < plan_.steps) require_room(state.step);
  return state;
}

void LoopCheckpoints::find_best() {
  best_.reset();
  if (plan_.best_by.empty()) return;
  std::vector<std::int64_t> steps = store_.steps();
  std::ranges::reverse(steps);  // A tie goes to the earlier, as it does while training.
  for (const std::int64_t step : steps) {
    const std::filesystem::path path = checkpoint_path(setup_.folder, step);
    const std::string attributes = setup_.world.broadcast([&] {
      try {
        return nlohmann::json(TensorFileReader(path).attributes()).dump();
      } catch (const DamagedFile& damage) {
        log_warning(fmt::format("skipping {}", damage.what()));
        return std::string();
      }
    });
    if (attributes.empty()) continue;
    const LoopState state = from_attributes(nlohmann::json::parse(attributes), path);
    if (is_best(state)) best_ = state;
  }
}

void LoopCheckpoints::require_room(std::int64_t step) {
  const bool saves_best = !plan_.best_by.empty() && plan_.evaluate_every > 0;
  // A new checkpoint is whole before an old one goes.
  const std::int64_t most = settings_.keep + (saves_best ? 2 : 1);
  const std::int64_t end = std::min(plan_.steps, setup_.stop_at.value_or(plan_.steps));
  const auto times = [&](std::int64_t every) { return every > 0 ? (end - 1) / every - step / every : 0; };
  const std::int64_t saves =
      1 + times(settings_.every_steps) + (saves_best ? times(plan_.evaluate_every) : 0);
  const std::int64_t certain = std::min(most, std::ssize(store_.steps()) + saves);
  store_.require_room(learner_.state(), certain, settings_.every_minutes > 0 ? most : certain);
}

bool LoopCheckpoints::due_by_steps(std::int64_t step) const {
  return settings_.enabled && settings_.every_steps > 0 && step % settings_.every_steps == 0;
}

bool LoopCheckpoints::due_by_time() const {
  const std::chrono::duration<double, std::ratio<60>> minutes = std::chrono::steady_clock::now() - saved_at_;
  return settings_.enabled && settings_.every_minutes > 0 && minutes.count() >= settings_.every_minutes;
}

bool LoopCheckpoints::is_best(const LoopState& state) const {
  const auto score = state.scores.find(plan_.best_by);
  if (score == state.scores.end() || !std::isfinite(score->second)) return false;
  if (!best_) return true;
  const double best = best_->scores.at(plan_.best_by);
  return plan_.lower_is_better ? score->second < best : score->second > best;
}

bool LoopCheckpoints::snapshot_fits(std::int64_t bytes) {
  // Half of what is free is left for longer batches and the file system's cache.
  bool fits = bytes <= memory_per_rank(setup_.world, at::kCPU) / 2;
  if (setup_.memory_gib > 0 && setup_.device.is_cpu()) {
    fits = fits && static_cast<double>(peak_memory_bytes(at::kCPU) + bytes) <= setup_.memory_gib * 0x1p30;
  }
  if (!setup_.world.any(!fits)) return true;
  log_info(setup_.stage + ": there is no memory for a snapshot, so training waits for each save");
  return false;
}

void LoopCheckpoints::save(const LoopState& state, bool training_goes_on) {
  if (!settings_.enabled) return;
  if (is_best(state)) best_ = state;
  const std::vector<LogicalTensor> tensors = learner_.state();
  if (training_goes_on && !in_background_) in_background_ = snapshot_fits(Snapshot::bytes_for(tensors));
  Attributes attributes = to_attributes(state);
  attributes[kProvenanceAttribute] = setup_.provenance;
  if (is_exact()) attributes[kArithmeticAttribute] = exact_arithmetic();
  store_.save({.step = state.step,
               .attributes = attributes,
               .best_step = best_ ? best_->step : 0,
               .in_background = training_goes_on && *in_background_},
              tensors);
  saved_at_ = std::chrono::steady_clock::now();
}

LoopResult LoopCheckpoints::choose(const LoopState& last) {
  while (best_ && best_->step != last.step) {
    const std::string damage = store_.find_damage(best_->step);
    if (damage.empty()) {
      restore(best_->step);
      break;
    }
    store_.set_aside(best_->step, damage);
    find_best();
  }
  const LoopState& chosen = best_ ? *best_ : last;
  if (best_) {
    log_info(fmt::format("{}: step {} has the best {}, {:.5g}", setup_.stage, chosen.step, plan_.best_by,
                         chosen.scores.at(plan_.best_by)));
  }
  return {checkpoint_path(setup_.folder, chosen.step), chosen.step, chosen.scores};
}

}  // namespace kgtrain
