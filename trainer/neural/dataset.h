#pragma once

#include <cstdint>
#include <vector>

#include "shards/pass.h"
#include "trainer/neural/batch_schedule.h"

namespace kgtrain {

struct MicroBatch {
  std::vector<std::int64_t> examples;  // Perhaps none; the pass is then idle.
  std::vector<RandomKey> keys;         // For each example's dropout and masks; empty in evaluation.
  double label_weight = 1;             // One over the number of labels in the whole global batch.
};

// Examples together with the model that learns them: all that the learner knows of a task.
class Dataset {
 public:
  virtual ~Dataset() = default;

  virtual std::int64_t size() const = 0;
  virtual ExampleCost cost(std::int64_t example) const = 0;
  // Runs the model through `pass` and returns the weighted sum of the labels' losses. Every rank calls it
  // equally often, so it may be collective.
  virtual Tensor loss(Pass& pass, const MicroBatch& batch) = 0;
};

}  // namespace kgtrain
