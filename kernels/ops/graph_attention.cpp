#include "kernels/ops/graph_attention.h"

#include <ATen/ops/elu.h>
#include <ATen/ops/leaky_relu.h>

#include <limits>

#include "kernels/autograd.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

constexpr double kLeakySlope = 0.01;

GraphAttentionResult attend_over_graph_plainly(const Tensor& target_terms, const Tensor& source_terms,
                                               const Tensor& values, const Packing::Padded& sources) {
  const Tensor scores =
      at::leaky_relu(gather_rows(source_terms, sources.rows).add(target_terms.unsqueeze(1)), kLeakySlope);
  const Tensor weights =
      scores.masked_fill(sources.real.logical_not().unsqueeze(2), std::numeric_limits<float>::lowest())
          .softmax(1);
  const Tensor by_head =
      gather_rows(values.to(at::kFloat), sources.rows).unflatten(2, {target_terms.size(1), -1});
  return {at::elu(by_head.mul(weights.unsqueeze(3)).sum(1)).flatten(1).to(values.scalar_type()),
          weights.detach()};
}

cuda::HeadFolding folding_of(const Tensor& projection, const Tensor& scores, std::int64_t part,
                             const Tensor& folded) {
  const std::int64_t head_width = projection.size(0) / scores.size(0);
  return {rows_of(projection), rows_of(scores.narrow(1, part * head_width, head_width)), rows_of(folded)};
}

}  // namespace

GraphAttentionResult attend_over_graph(const Tensor& target_terms, const Tensor& source_terms,
                                       const Tensor& values, const GraphEdges& edges) {
  if (!use_cuda_kernels(values))
    return attend_over_graph_plainly(target_terms, source_terms, values, edges.sources.padded());
  const std::int64_t targets = target_terms.size(0);
  const Tensor output = empty_tensor({targets, values.size(1)}, values.options());
  const Tensor weights = empty_fp32({targets, edges.sources.longest(), target_terms.size(1)}, values);
  const auto operands = [=] {
    return cuda::GraphAttentionOperands{.target_terms = rows_of(target_terms),
                                        .source_terms = rows_of(source_terms),
                                        .values = rows_of(values),
                                        .output = rows_of(output),
                                        .weights = rows_of(weights.flatten(1)),
                                        .sources = edges.sources.spans_on_device(),
                                        .leaky_slope = kLeakySlope};
  };
  cuda::attend_over_graph(operands());
  const auto backward = [=](const Tensor& gradient) {
    Tensors gradients{empty_as(target_terms), empty_as(source_terms), empty_as(values)};
    cuda::attend_over_graph_backward(
        {rows_of(gradient), rows_of(gradients[0]), rows_of(gradients[1]), rows_of(gradients[2])}, operands(),
        edges.targets.spans_on_device());
    return gradients;
  };
  return {with_backward({target_terms, source_terms, values}, output, backward), weights};
}

Tensor fold_into_heads(const Weight& projection, const Weight& scores, std::int64_t part) {
  const Tensor matrix = projection.value();
  const std::int64_t heads = scores.value().size(0);
  if (!use_cuda_kernels(matrix)) {
    const std::int64_t head_width = matrix.size(0) / heads;
    const Tensor score = scores.variable().narrow(1, part * head_width, head_width);
    return score.unsqueeze(1).bmm(projection.variable().unflatten(0, score.sizes())).squeeze(1);
  }
  Tensor folded = empty_fp32({heads, matrix.size(1)}, matrix);
  cuda::fold_into_heads(folding_of(matrix, scores.value(), part, folded));
  if (!projection.trainable()) return folded;
  return with_backward({}, folded, [=](const Tensor& gradient) {
    cuda::fold_into_heads_backward(folding_of(projection.gradient(), scores.gradient(), part, gradient),
                                   folding_of(projection.value(), scores.value(), part, {}));
    return Tensors{};
  });
}

}  // namespace kgtrain
