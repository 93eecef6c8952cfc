#include "kernels/cuda_kernels.h"

#include "base/error.h"

namespace kgtrain::cuda {
namespace {

[[noreturn]] void refuse() {
  throw Error({.cause = "this build has no CUDA kernels", .remedy = "build with KGTRAIN_DEVICE=cuda"});
}

}  // namespace

void activate(const Rows&, const Rows&, Activation, const DropoutRule&) { refuse(); }
void activate_backward(const Rows&, const Rows&, const Rows&, Activation, const DropoutRule&) { refuse(); }
void fill_dropout_factors(const Rows&, Index, const DropoutRule&) { refuse(); }
void add_and_normalise(const ResidualRows&, const DropoutRule&, const NormWeights&) { refuse(); }
void add_and_normalise_backward(const ResidualGradients&, const Rows&, const DropoutRule&,
                                const NormWeights&) {
  refuse();
}
void rotate(const Rows&, const Rows&, const RotaryRule&) { refuse(); }
void add_column_sums(std::span<float>, const Rows&) { refuse(); }
void cross_entropy(float*, const Rows&, const Rows&, const std::int64_t*, const CrossEntropyRule&) {
  refuse();
}
void best_tokens(float*, std::int64_t*, std::int64_t, const Rows&) { refuse(); }
void attend(const Rows&, std::span<Softmax>, const AttentionOperands&, std::span<const RowTile>) { refuse(); }
void attend_backward(const AttentionBackward&, const AttentionOperands&) { refuse(); }
void decode_attention(const Rows&, const AttentionOperands&) { refuse(); }
void add_matmul(const Rows&, const Factor&, const Factor&) { refuse(); }
void adamw_update(const AdamWArrays&, std::span<const AdamWRange>, const float*) { refuse(); }
void sum_squares(std::span<float>, const Rows&) { refuse(); }
void attend_over_graph(const GraphAttentionOperands&) { refuse(); }
void attend_over_graph_backward(const GraphAttentionGradients&, const GraphAttentionOperands&,
                                std::span<const RowSpan>) {
  refuse();
}
void fold_into_heads(const HeadFolding&) { refuse(); }
void fold_into_heads_backward(const HeadFolding&, const HeadFolding&) { refuse(); }
void unit_rows(const Rows&, const Rows&) { refuse(); }
void unit_rows_backward(const Rows&, const Rows&) { refuse(); }
void add_to_rows(const Rows&, const SortedAddends&) { refuse(); }
void copy_rows(const Rows&, std::span<const std::int64_t>, std::span<const std::int64_t>) { refuse(); }
void update_rows(const RowStep&) { refuse(); }
void pairwise_distances(const Rows&, const PointPairs&) { refuse(); }
void distance_gradient(const Rows&, const PointPairs&, const Rows&) { refuse(); }
void weigh_distances(const TranslationForces&, const TranslationRule&) { refuse(); }

}  // namespace kgtrain::cuda
