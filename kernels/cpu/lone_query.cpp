#include "kernels/cpu/lone_query.h"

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

void attend_one(const Rows& output, const AttentionProblem& problem, Index example) {
  const RowSpan keys = problem.key_spans[example];
  const Index width = output.width;
  const Index head_width = width / problem.heads;
  float* const query = scratch(3 * width + problem.heads * keys.length);
  float* const room = query + width;
  float* const mixed = room + width;
  float* const weights = mixed + width;  // [heads, keys]
  problem.inputs.queries.load(problem.query_spans[example].begin, query);

  for (Index j = 0; j < keys.length; ++j) {
    const float* key = as_fp32(problem.inputs.keys, keys.begin + j, room);
    for (Index head = 0, first = 0; head < problem.heads; ++head, first += head_width)
      weights[head * keys.length + j] =
          problem.scale * sum_of(head_width, [=](Index i) { return query[first + i] * key[first + i]; });
  }
  for (Index head = 0; head < problem.heads; ++head) {
    float* row = weights + head * keys.length;
    if (problem.bias != nullptr) {
      const float* bias =
          problem.bias + head * problem.bias_width + problem.bias_width / 2 - (keys.length - 1);
      for (Index j = 0; j < keys.length; ++j) row[j] += bias[j];
    }
    softmax_in_place(row, keys.length);
  }
  std::fill_n(mixed, width, 0.0F);
  for (Index j = 0; j < keys.length; ++j) {
    const float* value = as_fp32(problem.inputs.values, keys.begin + j, room);
    for (Index head = 0, first = 0; head < problem.heads; ++head, first += head_width) {
      const float weight = weights[head * keys.length + j];
#pragma omp simd
      for (Index i = 0; i < head_width; ++i) mixed[first + i] += weight * value[first + i];
    }
  }
  output.store(problem.query_spans[example].begin, mixed);
}

}  // namespace

void attend_lone_queries(const Rows& output, const AttentionProblem& problem) {
  for_each_range(std::ssize(problem.query_spans), kQueriesTogether,
                 [&](Index begin, Index end, auto /*lanes*/) {
                   for (Index example = begin; example < end; ++example) attend_one(output, problem, example);
                 });
}

}  // namespace kgtrain::cpu
