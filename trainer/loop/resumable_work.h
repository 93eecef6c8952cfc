#pragma once

#include <cstdint>
#include <string>

#include "trainer/stage.h"

namespace kgtrain {

// Long work that trains nothing: items that are done in order, and whose results go to the work's own files.
// Both methods are collective.
class ResumableWork {
 public:
  virtual ~ResumableWork() = default;

  // Does the items from `first` up to `end`, and makes their results durable. Returns their tokens, for the
  // log.
  virtual std::int64_t complete(std::int64_t first, std::int64_t end) = 0;
  // An earlier job did the first `count` items. Returns how many of their results are still there.
  virtual std::int64_t recover(std::int64_t count) = 0;
};

struct WorkPlan {
  std::string unit;  // What the log and the checkpoints call the items, such as "sentences".
  std::int64_t items = 0;
  std::int64_t steps = 0;  // Each does an equal share of the items.
};

// Runs the work in the step loop, which gives it --stop-at, signals, resuming and progress. Collective.
void work_through(ResumableWork& work, const WorkPlan& plan, StageContext& context);

}  // namespace kgtrain
