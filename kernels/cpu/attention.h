#pragma once

#include "kernels/ops/attention_operands.h"

namespace kgtrain::cpu {

void attend(const Rows& output, const AttentionOperands& operands);

// Adds to `bias_gradients`, [examples, heads, bias_width]. No two examples may share keys. The gradients of
// the keys and values have columns for each query head, which the caller sums if heads are grouped.
void attend_backward(const AttentionRows& gradients, float* bias_gradients, const Rows& output_gradient,
                     const AttentionOperands& operands);

}  // namespace kgtrain::cpu
