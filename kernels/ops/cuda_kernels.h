#pragma once

#include <cstdint>

#include "kernels/ops/dropout_rule.h"

// Our CUDA kernels, defined in cuda/. All pointers are to contiguous memory of the current GPU, and each call
// queues one launch on the current stream.
namespace kgtrain::cuda {

// `factors` is [rows, groups, columns].
void fill_dropout_factors(const DropoutRule& rule, float* factors, std::int64_t rows, std::int64_t groups,
                          std::int64_t columns);

struct SortedAddends {
  const std::int64_t* rows = nullptr;     // [count], ascending: the row of the table that each is added to.
  const std::int64_t* sources = nullptr;  // [count]: its row of `values`.
  const float* values = nullptr;          // [count, width]
  std::int64_t count = 0;
  std::int64_t width = 0;
};
// Adds to each row of `table` [any, width] in the order given.
void add_to_rows(float* table, const SortedAddends& addends);

struct WeightedPairs {
  const float* points = nullptr;   // [groups, point_count, width]
  const float* targets = nullptr;  // [groups, target_count, width]
  const float* weights = nullptr;  // [groups, point_count, target_count]
  std::int64_t groups = 0;
  std::int64_t point_count = 0;
  std::int64_t target_count = 0;
  std::int64_t width = 0;
};
// Writes the points' gradient, [groups, point_count, width], of the weighted sum of the pairs' L1 distances.
void l1_distance_gradient(float* gradient, const WeightedPairs& pairs);

}  // namespace kgtrain::cuda
