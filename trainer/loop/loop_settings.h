#pragma once

#include <cstdint>
#include <optional>

#include "base/config/config.h"

namespace kgtrain {

struct CheckpointSettings {
  bool enabled = true;
  std::int64_t every_steps = 500;  // 0 for never.
  double every_minutes = 15;       // 0 for never.
  std::int64_t keep = 3;
  std::optional<bool> background;  // Empty for `auto`: where memory allows.
};

struct TraceSettings {
  std::int64_t from_step = 0;  // 0 for no trace.
  std::int64_t steps = 3;
};

// The top-level keys that steer the step loop. None changes a run's result.
struct LoopSettings {
  std::int64_t log_every = 10;
  std::int64_t max_non_finite_steps = 5;  // So many in a row end the run.
  CheckpointSettings checkpoint;
  TraceSettings trace;
};

LoopSettings read_loop_settings(const ConfigSection& root);

}  // namespace kgtrain
