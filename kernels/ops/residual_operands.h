#pragma once

#include <span>

#include "kernels/rows.h"

// sum = input + dropout(branch), and normed = norm(sum). The branch, or the norm, may be absent.
// Activations and their gradients are [tokens, width]; the norm's weights and their gradients are [width].
namespace kgtrain {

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

struct ResidualGradients {
  Rows sum;  // Given; either may be absent.
  Rows normed;
  Rows input;  // Written.
  Rows branch;
  std::span<float> scale;  // Added to; empty for a frozen norm.
  std::span<float> shift;
};

}  // namespace kgtrain
