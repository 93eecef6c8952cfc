#include <limits>

#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

// A warp takes one head of one hypothesis, and reads the KV cache in place. It works as four teams of eight
// lanes. Each team takes every fourth key with a softmax of its own, and they merge at the end.
namespace kgtrain::cuda {
namespace {

constexpr int kTeamLanes = 8;
constexpr int kTeams = kLanes / kTeamLanes;
constexpr int kTeamColumns = kTeamLanes * kPiece;

// Over the lanes that have the same place in their teams.
__device__ float sum_over_teams(float value) {
  for (int distance = kTeamLanes; distance < kLanes; distance *= 2)
    value += __shfl_xor_sync(kAllLanes, value, distance);
  return value;
}

// blockIdx.y chooses kTeamColumns of the output's columns.
__global__ void attend_from_cache(Rows output, AttentionOperands operands) {
  const Index example = warp_index() / operands.heads;
  const Index head = warp_index() % operands.heads;
  if (example >= std::ssize(operands.query_spans)) return;
  const Index row = operands.query_spans.data()[example].begin;
  const RowSpan span = operands.key_spans.data()[example];
  const Index width = operands.head_width();
  const Index key_column = head / operands.group_size() * width;
  const Rows query = operands.inputs.queries.part(row, 1, head * width, width);
  const Rows keys = operands.inputs.keys.part(span.begin, span.length, key_column, width);
  const Rows values = operands.inputs.values.part(span.begin, span.length, key_column, width);
  const Index first_column = lane() % kTeamLanes * kPiece;
  const Index own_column = Index{blockIdx.y} * kTeamColumns + first_column;

  float top = std::numeric_limits<float>::lowest();
  float total = 0;
  Piece mixed;
  for (Index first = 0; first < span.length; first += kTeams) {
    const Index key = first + lane() / kTeamLanes;
    float score = 0;
    for (Index column = first_column; key < span.length && column < width; column += kTeamColumns)
      score += load(query, 0, column).dot(load(keys, key, column));
    score = warp_sum(score, kTeamLanes) * operands.scale;
    if (key >= span.length) continue;
    if (operands.bias != nullptr)
      score += operands.bias[head * operands.bias_width + operands.bias_width / 2 + key - (span.length - 1)];
    const float largest = std::max(top, score);
    const float decay = exp_nonpositive(top - largest);
    const float weight = exp_nonpositive(score - largest);
    top = largest;
    total = total * decay + weight;
    mixed = mixed.times(decay).add(load(values, key, own_column), weight);
  }

  const float share = exp_nonpositive(top - warp_max(top));
  total = sum_over_teams(total * share);
  for (float& value : mixed.values) value = sum_over_teams(value * share);
  if (lane() < kTeamLanes)
    store(output.part(row, 1, head * width, width), 0, own_column, mixed.times(total == 0 ? 0 : 1 / total));
}

}  // namespace

void decode_attention(const Rows& output, const AttentionOperands& operands) {
  const dim3 grid(blocks_for(std::ssize(operands.query_spans) * operands.heads, kWarps),
                  blocks_for(operands.head_width(), kTeamColumns));
  if (grid.x == 0) return;
  attend_from_cache<<<grid, kThreads, 0, current_stream()>>>(output, operands);
  check_launch();
}

}  // namespace kgtrain::cuda
