#pragma once

#include <cstdint>
#include <vector>

#include "base/keyed_random.h"

namespace kgtrain {

// Which examples each step trains on: a function of the seed and the step, whatever the layout. Every epoch
// is a new permutation, and its last batch takes what is left.
class BatchSchedule {
 public:
  BatchSchedule(RandomKey seed, std::int64_t examples, std::int64_t batch_size);

  std::int64_t steps_per_epoch() const { return (examples_ + batch_size_ - 1) / batch_size_; }
  // Steps count from 1.
  std::vector<std::int64_t> batch(std::int64_t step);

 private:
  RandomKey key_;
  std::int64_t examples_;
  std::int64_t batch_size_;
  std::int64_t epoch_ = -1;
  std::vector<std::int64_t> order_;
};

struct ExampleCost {
  std::int64_t tokens = 0;  // Source and target: what fills a micro-batch.
  std::int64_t labels = 0;  // What the loss is averaged over.
  double flops = 0;
};

// The places in `costs` of each of `count` shares of even work.
std::vector<std::vector<std::int64_t>> even_shares(const std::vector<ExampleCost>& costs, std::int64_t count);

// Every `ranks`-th piece from `rank` on. Every rank gets equally many, the last perhaps empty.
std::vector<std::vector<std::int64_t>> take_in_turn(const std::vector<std::vector<std::int64_t>>& pieces,
                                                    int ranks, int rank);

// Divides a global batch among `ranks` ranks so that their work is even, and cuts each share into
// micro-batches of at most `token_limit` tokens (a longer example goes alone). Returns the places in `costs`
// of `rank`'s micro-batches; every rank gets equally many, some perhaps empty.
std::vector<std::vector<std::int64_t>> balance_across_ranks(const std::vector<ExampleCost>& costs, int ranks,
                                                            int rank, std::int64_t token_limit);

}  // namespace kgtrain
