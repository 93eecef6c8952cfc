#include "kernels/attention.h"

#include <ATen/ops/arange.h>

#include <limits>

#include "kernels/autograd.h"
#include "kernels/cpu/lone_query.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

// Views of the queries, keys and values.
Tensors split(const Tensors& projections) {
  if (projections.size() == 1) return projections.front().chunk(3, 1);
  const Tensors halves = projections.back().chunk(2, 1);
  return {projections.front(), halves.front(), halves.back()};
}

// [rows, heads * width] to [examples, heads, longest, width].
Tensor pad(const Tensor& rows, const Packing& packing, std::int64_t heads) {
  return rows.index_select(0, packing.padded().rows.flatten())
      .view({packing.examples(), packing.longest(), heads, -1})
      .transpose(1, 2);
}

// The key's position less the query's, [examples, queries, keys].
Tensor relative_positions(const Attention& attention) {
  const Tensor key_counts = attention.keys.padded().real.sum(1);
  const Tensor first_query = key_counts.sub(attention.queries.padded().real.sum(1)).view({-1, 1, 1});
  const Tensor key_positions = at::arange(attention.keys.longest(), key_counts.options());
  const Tensor query_positions = at::arange(attention.queries.longest(), key_counts.options()).view({-1, 1});
  return key_positions.sub(query_positions).sub(first_query);
}

// The number of ATen calls does not depend on the number of examples.
Tensor attend_plainly(const Attention& attention, const Tensors& projections) {
  const Tensors parts = split(projections);
  const std::int64_t heads = attention.heads;
  Tensor scores = pad(parts[0], attention.queries, heads)
                      .matmul(pad(parts[1], attention.keys, heads).transpose(2, 3))
                      .to(at::kFloat)
                      .mul(attention.scale);
  Tensor visible = attention.keys.padded().real.unsqueeze(1);
  if (attention.causal || attention.bias.defined()) {
    const Tensor relative = relative_positions(attention);
    if (attention.causal) visible = visible.logical_and(relative.le(0));
    if (attention.bias.defined()) {
      const std::int64_t reach = attention.bias.size(1) / 2;
      const Tensor columns = relative.add(reach).clamp(0, 2 * reach);  // Only padding is out of range.
      scores = scores.add(
          attention.bias.index_select(1, columns.flatten()).unflatten(1, columns.sizes()).transpose(0, 1));
    }
  }
  Tensor weights =
      scores.masked_fill(visible.logical_not().unsqueeze(1), std::numeric_limits<float>::lowest()).softmax(3);
  if (attention.dropout) {
    const Tensor factors = attention.dropout.factors(heads, attention.keys.longest());
    weights = weights.mul(pad(factors.flatten(1), attention.queries, heads));
  }
  const Tensor mixed = weights.to(parts[2].scalar_type()).matmul(pad(parts[2], attention.keys, heads));
  return mixed.transpose(1, 2).flatten(2).flatten(0, 1).index_select(0, attention.queries.padded().places);
}

cpu::AttentionRows attention_rows(const Tensors& projections) {
  const Tensors parts = split(projections);
  return {rows_of(parts[0]), rows_of(parts[1]), rows_of(parts[2])};
}

cpu::AttentionProblem problem_of(const Attention& attention, const Tensors& projections) {
  const bool biased = attention.bias.defined();
  TORCH_CHECK(!biased || attention.bias.size(1) / 2 >= attention.keys.longest() - 1,
              "the position bias is too short");
  return {.inputs = attention_rows(projections),
          .query_spans = attention.queries.spans(),
          .key_spans = attention.keys.spans(),
          .heads = attention.heads,
          .scale = static_cast<float>(attention.scale),
          .causal = attention.causal,
          .bias = biased ? elements<float>(attention.bias).data() : nullptr,
          .bias_width = biased ? attention.bias.size(1) : 0,
          .dropout = attention.dropout.rule()};
}

}  // namespace

Tensor Attention::operator()(const Tensors& projections) const {
  if (!use_tuned_kernels(projections.front())) return attend_plainly(*this, projections);
  const cpu::AttentionProblem problem = problem_of(*this, projections);
  const Tensor output =
      empty_tensor({queries.rows(), problem.inputs.queries.width}, projections.front().options());
  const bool generating = queries.longest() == 1 && queries.rows() == queries.examples() && !dropout;
  (generating ? cpu::attend_lone_queries : cpu::attend)(rows_of(output), problem);

  Tensors inputs = projections;
  inputs.push_back(bias);
  return with_backward(inputs, output, [attention = *this, projections](const Tensor& gradient) {
    Tensors gradients;
    for (const Tensor& projection : projections) gradients.push_back(empty_as(projection));
    Tensor by_example;
    if (attention.bias.defined()) {
      by_example = zero_tensor({attention.queries.examples(), attention.heads, attention.bias.size(1)});
    }
    cpu::attend_backward(attention_rows(gradients),
                         by_example.defined() ? by_example.data_ptr<float>() : nullptr, rows_of(gradient),
                         problem_of(attention, projections));
    gradients.push_back(by_example.defined() ? by_example.sum(0) : Tensor());
    return gradients;
  });
}

}  // namespace kgtrain
