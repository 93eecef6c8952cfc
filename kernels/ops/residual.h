#pragma once

#include "kernels/block.h"
#include "kernels/ops/dropout.h"

namespace kgtrain {

// LayerNorm, or without a shift T5's RMS norm.
struct NormLayer {
  Weight scale;
  Weight shift;
  double epsilon = 1e-5;
};

struct Residual {
  Tensor sum;     // x + dropout(branch)
  Tensor normed;  // norm(sum)
};

// Dropout, the residual sum and the norm in one pass. `branch` may be undefined.
Residual add_and_normalise(const Tensor& x, const Tensor& branch, const DropoutMask& dropout,
                           const NormLayer& norm);

inline Residual normalise(const Tensor& x, const NormLayer& norm) {
  return add_and_normalise(x, {}, {}, norm);
}

inline Tensor add_branch(const Tensor& x, const Tensor& branch, const DropoutMask& dropout) {
  return add_and_normalise(x, branch, dropout, {}).sum;
}

}  // namespace kgtrain
