#pragma once

#include "kernels/ops/activation_kind.h"
#include "kernels/ops/dropout_rule.h"
#include "kernels/rows.h"

// `output` is [tokens, width]. `input` is the same, or [tokens, 2 * width] if it is gated: then its first
// half is activated and multiplies its second. Gradients have the shapes of their tensors.
namespace kgtrain::cpu {

void activate(const Rows& output, const Rows& input, Activation activation, const DropoutRule& dropout);
void activate_backward(const Rows& input_gradient, const Rows& output_gradient, const Rows& input,
                       Activation activation, const DropoutRule& dropout);

// factors is [rows * groups, columns].
void fill_dropout_factors(const Rows& factors, Index groups, const DropoutRule& dropout);

}  // namespace kgtrain::cpu
