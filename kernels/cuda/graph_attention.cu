#include <limits>

#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

// A target has a dozen sources at most, as a rule, so each thread goes through them itself.
namespace kgtrain::cuda {
namespace {

// One head's columns of a row of values, or of their gradient.
struct HeadOfRow {
  Index row;
  Index head;
  Index heads;

  __device__ Rows in(const Rows& rows) const {
    const Index width = rows.width / heads;
    return rows.part(0, rows.count, head * width, width);
  }
  // Of the target `row`, in a matrix that is laid out as the weights are.
  __device__ float& at(const Rows& by_source, Index place) const {
    return fp32_at(by_source, row, place * heads + head);
  }
};

__device__ HeadOfRow head_of_row(Index index, Index heads) { return {index / heads, index % heads, heads}; }

__device__ float term_sum(const GraphAttentionOperands& operands, const HeadOfRow& target, Index source) {
  return fp32_at(operands.target_terms, target.row, target.head) +
         fp32_at(operands.source_terms, source, target.head);
}

// The gradient before the ELU, whose slope can be read from its output.
__device__ Piece mixed_gradient(const Rows& output_gradient, const Rows& output, const HeadOfRow& target,
                                Index column) {
  Piece gradient = load(target.in(output_gradient), target.row, column);
  const Piece y = load(target.in(output), target.row, column);
  for (int i = 0; i < kPiece; ++i) gradient[i] *= y[i] > 0 ? 1 : y[i] + 1;
  return gradient;
}

// A thread for each piece of each head of each target.
__global__ void mix_sources(GraphAttentionOperands operands) {
  const Index heads = operands.target_terms.width;
  const auto [index, column] = own_piece(operands.values.width / heads);
  const HeadOfRow target = head_of_row(index, heads);
  if (target.row >= operands.output.count) return;
  const RowSpan sources = operands.sources.data()[target.row];
  const auto score = [&](Index place) {
    const float sum = term_sum(operands, target, sources.begin + place);
    return sum > 0 ? sum : sum * operands.leaky_slope;
  };
  float top = std::numeric_limits<float>::lowest();
  for (Index place = 0; place < sources.length; ++place) top = std::max(top, score(place));
  float total = 0;
  for (Index place = 0; place < sources.length; ++place) total += exp_nonpositive(score(place) - top);

  Piece mixed;
  for (Index place = 0; place < operands.weights.width / heads; ++place) {
    const bool real = place < sources.length;
    const float weight = real ? exp_nonpositive(score(place) - top) / total : 0;
    if (column == 0) target.at(operands.weights, place) = weight;
    if (real) mixed.add(load(target.in(operands.values), sources.begin + place, column), weight);
  }
  for (float& value : mixed.values) value = value > 0 ? value : std::expm1(value);
  store(target.in(operands.output), target.row, column, mixed);
}

// A thread for each head of each target. `slopes` receives the gradient of each pair's sum of terms.
__global__ void differentiate_targets(GraphAttentionGradients gradients, GraphAttentionOperands operands,
                                      Rows slopes) {
  const HeadOfRow target = head_of_row(element_index(), operands.target_terms.width);
  if (target.row >= operands.output.count) return;
  const RowSpan sources = operands.sources.data()[target.row];
  const Rows values = target.in(operands.values);
  float mean = 0;
  for (Index place = 0; place < sources.length; ++place) {
    float of_weight = 0;
    for (Index column = 0; column < values.width; column += kPiece) {
      of_weight += mixed_gradient(gradients.output, operands.output, target, column)
                       .dot(load(values, sources.begin + place, column));
    }
    target.at(slopes, place) = of_weight;
    mean += of_weight * target.at(operands.weights, place);
  }
  float total = 0;
  for (Index place = 0; place < sources.length; ++place) {
    const float leak = term_sum(operands, target, sources.begin + place) > 0 ? 1 : operands.leaky_slope;
    float& slope = target.at(slopes, place);
    slope = target.at(operands.weights, place) * (slope - mean) * leak;
    total += slope;
  }
  fp32_at(gradients.target_terms, target.row, target.head) = total;
}

// A thread for each piece of each head of each source, which sums over its targets in their order.
__global__ void differentiate_sources(GraphAttentionGradients gradients, GraphAttentionOperands operands,
                                      Rows slopes, std::span<const RowSpan> targets) {
  const Index heads = operands.target_terms.width;
  const auto [index, column] = own_piece(operands.values.width / heads);
  const HeadOfRow source = head_of_row(index, heads);
  if (source.row >= operands.values.count) return;
  const RowSpan own = targets.data()[source.row];
  Piece of_values;
  float of_term = 0;
  for (Index row = own.begin; row < own.begin + own.length; ++row) {
    const HeadOfRow target{row, source.head, heads};
    const Index place = source.row - operands.sources.data()[row].begin;
    of_values.add(mixed_gradient(gradients.output, operands.output, target, column),
                  target.at(operands.weights, place));
    of_term += target.at(slopes, place);
  }
  store(source.in(gradients.values), source.row, column, of_values);
  if (column == 0) fp32_at(gradients.source_terms, source.row, source.head) = of_term;
}

// A thread for each element of the result.
__global__ void fold_rows(HeadFolding folding) {
  const Index head = element_index() / folding.folded.width;
  const Index column = element_index() % folding.folded.width;
  if (head >= folding.folded.count) return;
  const Index head_width = folding.score.width;
  float sum = 0;
  for (Index i = 0; i < head_width; ++i)
    sum += value_at(folding.score, head, i) * value_at(folding.projection, head * head_width + i, column);
  fp32_at(folding.folded, head, column) = sum;
}

// A warp for each row of the projection.
__global__ void differentiate_folding(HeadFolding gradients, HeadFolding folding) {
  const Index row = warp_index();
  if (row >= folding.projection.count) return;
  const Index head = row / folding.score.width;
  const Index place = row % folding.score.width;
  const float score = value_at(folding.score, head, place);
  float of_score = 0;
  for_lane_pieces(folding.projection.width, [&](Index column) {
    const Piece gradient = load(gradients.folded, head, column);
    of_score += gradient.dot(load(folding.projection, row, column));
    store(gradients.projection, row, column, load(gradients.projection, row, column).add(gradient, score));
  });
  of_score = warp_sum(of_score);
  if (lane() == 0) fp32_at(gradients.score, head, place) += of_score;
}

unsigned blocks_for_heads(const Rows& rows, Index heads) {
  return blocks_for(rows.count * heads * pieces_in(rows.width / heads));
}

}  // namespace

void attend_over_graph(const GraphAttentionOperands& operands) {
  const unsigned blocks = blocks_for_heads(operands.output, operands.target_terms.width);
  if (blocks == 0) return;
  mix_sources<<<blocks, kThreads, 0, current_stream()>>>(operands);
  check_launch();
}

void attend_over_graph_backward(const GraphAttentionGradients& gradients,
                                const GraphAttentionOperands& operands, std::span<const RowSpan> targets) {
  const Index heads = operands.target_terms.width;
  const Scratch slopes(operands.weights.count, operands.weights.width);
  if (const unsigned blocks = blocks_for(operands.output.count * heads); blocks > 0)
    differentiate_targets<<<blocks, kThreads, 0, current_stream()>>>(gradients, operands, slopes.rows);
  if (const unsigned blocks = blocks_for_heads(operands.values, heads); blocks > 0)
    differentiate_sources<<<blocks, kThreads, 0, current_stream()>>>(gradients, operands, slopes.rows,
                                                                     targets);
  check_launch();
}

void fold_into_heads(const HeadFolding& folding) {
  const unsigned blocks = blocks_for(folding.folded.count * folding.folded.width);
  fold_rows<<<blocks, kThreads, 0, current_stream()>>>(folding);
  check_launch();
}

void fold_into_heads_backward(const HeadFolding& gradients, const HeadFolding& folding) {
  const unsigned blocks = blocks_for(folding.projection.count, kWarps);
  differentiate_folding<<<blocks, kThreads, 0, current_stream()>>>(gradients, folding);
  check_launch();
}

}  // namespace kgtrain::cuda
