#pragma once

#include "kernels/block.h"
#include "kernels/ops/dropout.h"

namespace kgtrain {

// LayerNorm, or without a shift T5's RMS norm.
struct NormLayer {
  Weight scale;  // [width]
  Weight shift;  // [width]
  double epsilon = 1e-5;
};

// Both are [tokens, width].
struct Residual {
  Tensor sum;     // x + dropout(branch)
  Tensor normed;  // norm(sum)
};

// Dropout, the residual sum and the norm in one pass. `x` and `branch` are [tokens, width]; `branch` may be
// undefined.
Residual add_and_normalise(const Tensor& x, const Tensor& branch, const DropoutMask& dropout,
                           const NormLayer& norm);

inline Residual normalise(const Tensor& x, const NormLayer& norm) {
  return add_and_normalise(x, {}, {}, norm);
}

inline Tensor add_branch(const Tensor& x, const Tensor& branch, const DropoutMask& dropout) {
  return add_and_normalise(x, branch, dropout, {}).sum;
}

}  // namespace kgtrain
