#pragma once

#include <span>

#include "kernels/embedding/translation_rule.h"
#include "kernels/ops/activation_kind.h"
#include "kernels/ops/attention_operands.h"
#include "kernels/ops/cross_entropy_rule.h"
#include "kernels/ops/residual_operands.h"
#include "kernels/ops/rotary_rule.h"
#include "kernels/optim/adamw_rule.h"

// Our CUDA kernels, defined in cuda/. All operands are in the memory of the current GPU, and each call queues
// its launches on the current stream. No kernel uses atomics, so every sum has a fixed order. A function
// without a comment does what its twin in cpu/ does.
namespace kgtrain::cuda {

void activate(const Rows& output, const Rows& input, Activation activation, const DropoutRule& dropout);
void activate_backward(const Rows& input_gradient, const Rows& output_gradient, const Rows& input,
                       Activation activation, const DropoutRule& dropout);
void fill_dropout_factors(const Rows& factors, Index groups, const DropoutRule& dropout);

void add_and_normalise(const ResidualRows& rows, const DropoutRule& dropout, const NormWeights& norm);
void add_and_normalise_backward(const ResidualGradients& gradients, const Rows& sum,
                                const DropoutRule& dropout, const NormWeights& norm);
void add_column_sums(std::span<float> totals, const Rows& rows);

void rotate(const Rows& output, const Rows& input, const RotaryRule& rule);

// `gradients` may have further columns, which become zero.
void cross_entropy(float* losses, const Rows& gradients, const Rows& logits, const std::int64_t* labels,
                   const CrossEntropyRule& rule);
void best_tokens(float* log_probabilities, std::int64_t* tokens, std::int64_t count, const Rows& logits);

// A softmax weight is exp(score - top) / total. Backward needs no more of the forward pass's scores.
struct Softmax {
  float top;
  float total;
};
// `softmax` [query tokens, heads] is written, unless it is empty.
void attend(const Rows& output, std::span<Softmax> softmax, const AttentionOperands& operands,
            std::span<const RowTile> query_tiles);

struct AttentionBackward {
  AttentionRows gradients;          // Written.
  std::span<float> bias_gradients;  // [query tiles, heads, bias_width], written, if there is a bias.
  Rows output_gradient;
  std::span<const Softmax> softmax;
  std::span<const RowTile> query_tiles;
  std::span<const RowTile> key_tiles;
};
void attend_backward(const AttentionBackward& backward, const AttentionOperands& operands);
void decode_attention(const Rows& output, const AttentionOperands& operands);

// total += left * right by cuBLAS, for fp32 `total` and bf16 operands, each of which may be given transposed.
struct Factor {
  Rows rows;
  bool transposed = false;
};
void add_matmul(const Rows& total, const Factor& left, const Factor& right);

// The gradients are divided by `*divisor`. If that is not finite, nothing changes.
void adamw_update(const AdamWArrays& arrays, std::span<const AdamWRange> ranges, const float* divisor);

// Writes a sum for each kSquaresTogether values.
constexpr Index kSquaresTogether = 1 << 15;
void sum_squares(std::span<float> sums, const Rows& values);

// ops/graph_attention.h explains these. Terms are fp32.
struct GraphAttentionOperands {
  Rows target_terms;                 // [targets, heads]
  Rows source_terms;                 // [sources, heads]
  Rows values;                       // [sources, width]
  Rows output;                       // [targets, width]; written by forward, as are the weights.
  Rows weights;                      // [targets, most sources * heads], fp32.
  std::span<const RowSpan> sources;  // Of each target.
  float leaky_slope = 0;
};
void attend_over_graph(const GraphAttentionOperands& operands);

struct GraphAttentionGradients {
  Rows output;  // Given; the others are written.
  Rows target_terms;
  Rows source_terms;
  Rows values;
};
// `targets` has those of each source.
void attend_over_graph_backward(const GraphAttentionGradients& gradients,
                                const GraphAttentionOperands& operands, std::span<const RowSpan> targets);

struct HeadFolding {
  Rows projection;  // [heads * head width, inputs]
  Rows score;       // [heads, head width]
  Rows folded;      // [heads, inputs]
};
void fold_into_heads(const HeadFolding& folding);
// Adds to the first two of `gradients`.
void fold_into_heads_backward(const HeadFolding& gradients, const HeadFolding& folding);

void unit_rows(const Rows& unit, const Rows& rows);
void unit_rows_backward(const Rows& gradient, const Rows& rows);

struct SortedAddends {
  const std::int64_t* rows = nullptr;     // [count], ascending: the row of the table that each is added to.
  const std::int64_t* sources = nullptr;  // [count]: its row of `values`.
  Rows values;                            // [count, width]
};
// Adds to each row of `table` [any, width] in the order given.
void add_to_rows(const Rows& table, const SortedAddends& addends);
// table[to[i]] = table[from[i]]. No row is in both.
void copy_rows(const Rows& table, std::span<const std::int64_t> from, std::span<const std::int64_t> to);

// optim/table_rows.h explains these.
struct RowStep {
  Rows table;
  std::span<float> squares;
  const std::int64_t* rows = nullptr;
  Rows gradient;
  const float* scale = nullptr;
  float learning_rate = 0;
};
void update_rows(const RowStep& step);

// Each point is paired with every target of its group. All are fp32.
struct PointPairs {
  Rows points;   // [groups * points of a group, width]
  Rows targets;  // [groups * targets of a group, width]
  Index groups = 1;
  Norm norm = Norm::kL2;
};
// `distances` is [groups * points of a group, targets of a group], as are `weights`.
void pairwise_distances(const Rows& distances, const PointPairs& pairs);
// Writes the points' gradient of the weighted sum of the L1 distances, or of half the squared L2 distances.
void distance_gradient(const Rows& gradient, const PointPairs& pairs, const Rows& weights);

// TransE's loss from its distances. The first four are [positives], and the others [positives, negatives].
struct TranslationForces {
  std::span<float> losses;  // Written.
  std::span<float> pull;    // Written: the loss's derivative by the positive's distance.
  std::span<const float> signs;
  std::span<const float> positive;
  std::span<float> push;  // Written: minus the derivative by each negative's distance.
  std::span<const float> negative;
  std::span<const std::uint8_t> counted;
};
void weigh_distances(const TranslationForces& forces, const TranslationRule& rule);

}  // namespace kgtrain::cuda
