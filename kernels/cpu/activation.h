#pragma once

#include "kernels/cpu/rows.h"
#include "kernels/ops/activation_kind.h"

// An input twice as wide as the output is gated: its first half is activated and multiplies its second.
namespace kgtrain::cpu {

void activate(const Rows& output, const Rows& input, Activation activation, const DropoutRule& dropout);
void activate_backward(const Rows& input_gradient, const Rows& output_gradient, const Rows& input,
                       Activation activation, const DropoutRule& dropout);

// factors is [rows * groups, columns].
void fill_dropout_factors(const Rows& factors, Index groups, const DropoutRule& dropout);

}  // namespace kgtrain::cpu
