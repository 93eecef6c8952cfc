#pragma once

#include <span>

#include "kernels/cpu/rows.h"
#include "kernels/row_span.h"

namespace kgtrain::cpu {

struct AttentionRows {
  Rows queries;  // [query tokens, heads * head width], as are the output and its gradient.
  Rows keys;     // [key tokens, heads * head width], as are the values.
  Rows values;
};

// kernels/ops/attention.h explains these.
struct AttentionOperands {
  AttentionRows inputs;
  std::span<const RowSpan> query_spans;
  std::span<const RowSpan> key_spans;
  Index heads = 1;
  float scale = 1;
  bool causal = false;
  const float* bias = nullptr;  // [heads, bias_width]
  Index bias_width = 0;
  DropoutRule dropout;
};

void attend(const Rows& output, const AttentionOperands& operands);

// Adds to `bias_gradients`, [examples, heads, bias_width]. No two examples may share keys.
void attend_backward(const AttentionRows& gradients, float* bias_gradients, const Rows& output_gradient,
                     const AttentionOperands& operands);

}  // namespace kgtrain::cpu
