#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "shards/checkpoint/checkpoint_store.h"
#include "trainer/loop/training_loop.h"

namespace kgtrain {

// The step loop's own state, which a checkpoint holds as attributes.
struct LoopState {
  std::int64_t step = 0;
  std::int64_t skipped_steps = 0;
  std::int64_t skipped_in_a_row = 0;
  std::int64_t evaluations_since_best = 0;
  std::map<std::string, double> scores;  // Empty unless this very step was evaluated.
};

// When the step loop saves, and which checkpoint it resumes from and ends with. Methods are collective
// unless they are const.
class LoopCheckpoints {
 public:
  LoopCheckpoints(const LoopSetup& setup, const LoopPlan& plan, Learner& learner);

  // Reads the newest whole checkpoint into the learner, or initialises it if the stage has never saved.
  LoopState resume();

  bool due_by_steps(std::int64_t step) const;
  bool due_by_time() const;
  bool is_best(const LoopState& state) const;

  // `training_goes_on` lets it write in the background.
  void save(const LoopState& state, bool training_goes_on);
  bool writing() const { return store_.writing(); }
  void finish_saving() { store_.finish(); }

  // Gives the learner the best checkpoint, if that is not `last`, which it holds.
  LoopResult choose(const LoopState& last);

 private:
  LoopState restore(std::int64_t step);
  // Among the checkpoints that are there.
  void find_best();
  void require_room(std::int64_t step);
  bool snapshot_fits(std::int64_t bytes);

  const LoopSetup& setup_;
  const CheckpointSettings& settings_;
  const LoopPlan& plan_;
  Learner& learner_;
  CheckpointStore store_;
  std::optional<LoopState> best_;
  std::optional<bool> in_background_;  // Decided at the first save, when the steps have shown their appetite.
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
};

}  // namespace kgtrain
