#pragma once

#include "kernels/ops/activation_kind.h"
#include "kernels/ops/dropout.h"

namespace kgtrain {

// dropout(activation(x)). If `gated`, the activation of x's first half multiplies its second half.
Tensor activate(const Tensor& x, Activation activation, bool gated, const DropoutMask& dropout);

Tensor drop(const Tensor& x, const DropoutMask& dropout);

}  // namespace kgtrain
