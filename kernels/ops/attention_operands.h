#pragma once

#include <span>

#include "kernels/ops/dropout_rule.h"
#include "kernels/row_span.h"
#include "kernels/rows.h"

// What the tuned kernels take, all in their device's memory. attention.h explains it.
namespace kgtrain {

struct AttentionRows {
  Rows queries;  // [query tokens, heads * head width], as are the output and its gradient.
  Rows keys;     // [key tokens, key heads * head width], as are the values.
  Rows values;
};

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

  KGTRAIN_HOST_DEVICE Index head_width() const { return inputs.queries.width / heads; }
  // How many neighbouring query heads share a head of keys and values.
  KGTRAIN_HOST_DEVICE Index group_size() const { return inputs.queries.width / inputs.keys.width; }
};

}  // namespace kgtrain
