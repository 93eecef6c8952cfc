#pragma once

#include "models/architecture.h"
#include "shards/memory_plan.h"

// The memory that training a model takes. The figures follow what each operator keeps for backward, so they
// change with the operators: `bench/run gpu_counts` holds those of a GPU to the simulated peak.
namespace kgtrain {

class Seq2Seq;

// The lengths of a data set's examples, in tokens. Only a GPU's memory depends on more than `target_share`.
struct ExampleLengths {
  double mean = 1;  // Source and target together.
  double target_share = 0;
  std::int64_t longest_source = 0;
  std::int64_t longest_target = 0;
};

struct MicroBatchShape {
  std::int64_t tokens = 0;
  ExampleLengths lengths;
  bool recompute = false;
};

Footprint footprint_of(const Seq2Seq& model, const MicroBatchShape& shape, const DeviceAndPrecision& compute);

// For a model without a decoder, whose first `frozen_layers` keep nothing. The caller adds the blocks.
Footprint encoder_footprint(const Architecture& model, std::int64_t frozen_layers,
                            const MicroBatchShape& shape, const DeviceAndPrecision& compute);

}  // namespace kgtrain
