#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "monitor/sample.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// One step over the global batch, the same on every rank.
struct StepReport {
  // Scalars on the compute device: reading one makes the host wait for a GPU, so the loop reads them only
  // when it logs or saves. Undefined in a plan that does not train.
  Tensor loss;
  Tensor grad_norm;  // Before clipping.
  double learning_rate = 0;
  std::int64_t examples = 0;
  std::int64_t tokens = 0;  // Source and target.
  double flops = 0;         // Useful ones: real tokens only, and no recomputation.
  double own_share = 1;     // This rank's work over the ranks' mean; the one field that differs among them.
};

// Anything that trains in steps. Its state after step n depends on the settings and n alone. All methods
// are collective.
class Learner {
 public:
  virtual ~Learner() = default;

  // Gives the state its values before step 1. Not called when resuming.
  virtual void initialise() = 0;
  // Steps count from 1. A step whose loss or grad_norm is not finite leaves the state as it was.
  virtual StepReport step(std::int64_t number) = 0;

  // All that a checkpoint holds, as views of the live state: "model/..." and "optimizer/...".
  virtual std::vector<LogicalTensor> state() = 0;
  // Called once a checkpoint has been read into state().
  virtual void restored() {}

  // Scores on held-out data, such as "dev_loss"; empty if there is none.
  virtual std::map<std::string, double> evaluate() { return {}; }
  // What the model now writes for `count` held-out inputs, if it writes text. Changes no state.
  virtual std::vector<Sample> samples(std::int64_t /*count*/) { return {}; }
};

struct LoopPlan {
  std::int64_t steps = 0;
  std::int64_t evaluate_every = 0;  // 0: only after the last step.
  std::string best_by;              // The score whose best checkpoint is kept; empty for none.
  bool lower_is_better = true;
  std::optional<std::int64_t> patience;  // So many evaluations in a row without a new best end the training.
  bool trains = true;  // False for ResumableWork, which has no loss and is saved after every step.
};

struct LoopResult {
  std::filesystem::path checkpoint;  // The best one, or else the last; the learner now holds it.
  std::int64_t checkpoint_step = 0;
  std::map<std::string, double> scores;  // That checkpoint's.
};

// The one step loop: resumes or initialises, steps, logs, evaluates and saves.
class StepLoop {
 public:
  virtual ~StepLoop() = default;

  // Collective. When the job is to stop early, it saves and throws, and the stage runner catches that.
  virtual LoopResult train(Learner& learner, const LoopPlan& plan) = 0;
};

}  // namespace kgtrain
