#pragma once

#include "kernels/cpu/rows.h"

// sum = input + dropout(branch), and normed = norm(sum). The branch, or the norm, may be absent.
// Activations and their gradients are [tokens, width]; the norm's weights and their gradients are [width].
namespace kgtrain::cpu {

struct NormWeights {
  Rows scale;
  Rows shift;  // Absent for RMS norm, which does not centre either.
  float epsilon = 0;
};

struct ResidualRows {
  Rows input;
  Rows branch;
  Rows sum;     // Written, unless there is no branch: then it is the input.
  Rows normed;  // Written.
};
void add_and_normalise(const ResidualRows& rows, const DropoutRule& dropout, const NormWeights& norm);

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

// Adds the column sums of `rows` [tokens, width] to `totals` [width].
void add_column_sums(float* totals, const Rows& rows);

}  // namespace kgtrain::cpu
