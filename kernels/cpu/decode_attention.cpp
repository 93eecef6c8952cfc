#include "kernels/cpu/decode_attention.h"

#include <vector>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

// Neighbouring beams read the same keys, so one thread takes several.
constexpr Index kQueriesTogether = 8;

const float* as_fp32(const Rows& rows, Index row, float* room) {
  if (!rows.bf16) return static_cast<const float*>(rows.data) + row * rows.stride;
  rows.load(row, room);
  return room;
}

// `key_columns` has the first column of the keys and values of each query head.
void attend_one(const Rows& output, const AttentionOperands& operands, const Index* key_columns,
                Index example) {
  const RowSpan keys = operands.key_spans[example];
  const Index width = output.width;
  const Index head_width = operands.head_width();
  float* const query = scratch(3 * width + operands.heads * keys.length);
  float* const room = query + width;
  float* const mixed = room + width;
  float* const weights = mixed + width;  // [heads, keys]
  operands.inputs.queries.load(operands.query_spans[example].begin, query);

  for (Index j = 0; j < keys.length; ++j) {
    const float* key = as_fp32(operands.inputs.keys, keys.begin + j, room);
    for (Index head = 0, first = 0; head < operands.heads; ++head, first += head_width) {
      const float* own = key + key_columns[head];
      weights[head * keys.length + j] =
          operands.scale * sum_of(head_width, [=](Index i) { return query[first + i] * own[i]; });
    }
  }
  for (Index head = 0; head < operands.heads; ++head) {
    float* row = weights + head * keys.length;
    if (operands.bias != nullptr) {
      const float* bias =
          operands.bias + head * operands.bias_width + operands.bias_width / 2 - (keys.length - 1);
      for (Index j = 0; j < keys.length; ++j) row[j] += bias[j];
    }
    softmax_in_place(row, keys.length);
  }
  std::fill_n(mixed, width, 0.0F);
  for (Index j = 0; j < keys.length; ++j) {
    const float* value = as_fp32(operands.inputs.values, keys.begin + j, room);
    for (Index head = 0, first = 0; head < operands.heads; ++head, first += head_width) {
      const float weight = weights[head * keys.length + j];
      const float* own = value + key_columns[head];
#pragma omp simd
      for (Index i = 0; i < head_width; ++i) mixed[first + i] += weight * own[i];
    }
  }
  output.store(operands.query_spans[example].begin, mixed);
}

}  // namespace

void decode_attention(const Rows& output, const AttentionOperands& operands) {
  std::vector<Index> key_columns(operands.heads);
  for (Index head = 0; head < operands.heads; ++head)
    key_columns[head] = head / operands.group_size() * operands.head_width();
  for_each_range(std::ssize(operands.query_spans), kQueriesTogether,
                 [&](Index begin, Index end, auto /*lanes*/) {
                   for (Index example = begin; example < end; ++example)
                     attend_one(output, operands, key_columns.data(), example);
                 });
}

}  // namespace kgtrain::cpu
