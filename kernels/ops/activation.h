#pragma once

#include "kernels/ops/activation_kind.h"
#include "kernels/ops/dropout.h"

namespace kgtrain {

// dropout(activation(x)), from and to [tokens, width]. If `gated`, x is [tokens, 2 * width], and the
// activation of its first half multiplies its second half.
Tensor activate(const Tensor& x, Activation activation, bool gated, const DropoutMask& dropout);

// dropout(x), from and to [tokens, width].
Tensor drop(const Tensor& x, const DropoutMask& dropout);

}  // namespace kgtrain
