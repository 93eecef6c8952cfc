#pragma once

#include <span>

#include "kernels/trials/trial.h"

namespace kgtrain {

struct OperatorTrial {
  const char* name;
  void (*run)(Trial&);
  // Whether a job in bf16 also runs it in fp32, as the planner does.
  bool in_both_types = false;
};

// Together they run every tuned kernel, forward and backward. Sizes are odd, to reach the kernels' edges, and
// small, since each GPU job starts with them.
std::span<const OperatorTrial> operator_trials();

}  // namespace kgtrain
