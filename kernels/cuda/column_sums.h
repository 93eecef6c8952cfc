#pragma once

#include <span>

#include "kernels/rows.h"

namespace kgtrain::cuda {

// A norm's weights get their gradients in one pass: the shift's is a plain sum, and the scale's is weighted
// by the standardised input.
struct ColumnSums {
  Rows rows;                  // [count, width]
  std::span<float> plain;     // [width], or empty.
  std::span<float> weighted;  // Likewise. If there is one, so are the next two.
  Rows input;                 // [count, width]
  Rows standardisations;      // [count, 2]: each row's mean and factor.
};

// Adds to `plain` and `weighted`.
void add_column_sums(const ColumnSums& sums);

}  // namespace kgtrain::cuda
