#pragma once

#include "kernels/cpu/rows.h"

// sum = input + dropout(branch), and normed = norm(sum). The branch, or the norm, may be absent.
namespace kgtrain::cpu {

struct NormWeights {
  Rows scale;
  Rows shift;  // Absent for RMS norm, which does not centre either.
  float epsilon = 0;
};

// Without a branch, `sum` is the input and is not written.
void add_and_normalise(const Rows& sum, const Rows& normed, const Rows& input, const Rows& branch,
                       const DropoutRule& dropout, const NormWeights& norm);

struct ResidualGradients {
  Rows sum;  // Given; either may be absent.
  Rows normed;
  Rows input;  // Written.
  Rows branch;
  float* scale = nullptr;  // Added to.
  float* shift = nullptr;
};

void add_and_normalise_backward(const ResidualGradients& gradients, const Rows& sum,
                                const DropoutRule& dropout, const NormWeights& norm);

// totals[column] += the sum of that column.
void add_column_sums(float* totals, const Rows& rows);

}  // namespace kgtrain::cpu
