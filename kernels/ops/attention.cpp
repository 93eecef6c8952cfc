#include "kernels/ops/attention.h"

#include <ATen/ops/arange.h>

#include <limits>

#include "kernels/autograd.h"
#include "kernels/cpu/decode_attention.h"
#include "kernels/dispatch.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

// Views of the queries, keys and values.
Tensors split(const Tensors& projections) {
  if (projections.size() == 1) return projections.front().chunk(3, 1);
  const Tensors halves = projections.back().chunk(2, 1);
  return {projections.front(), halves.front(), halves.back()};
}

// [rows, heads * width] to [examples, heads, longest, width]. The padding repeats rows, but its gradient is
// zero, so the order in which backward adds it does not matter.
Tensor pad(const Tensor& rows, const Packing& packing, std::int64_t heads) {
  return rows.index_select(0, packing.padded().rows.flatten())
      .view({packing.examples(), packing.longest(), heads, -1})
      .transpose(1, 2);
}

// The key's position less the query's: [examples, queries, keys], or [1, queries, keys] for all examples if
// each has as many queries as keys.
Tensor relative_positions(const Attention& attention) {
  const at::TensorOptions integers = attention.keys.padded().rows.options();
  const Tensor key_positions = at::arange(attention.keys.longest(), integers);
  Tensor relative = key_positions.sub(at::arange(attention.queries.longest(), integers).view({1, -1, 1}));
  if (attention.queries.rows() == attention.keys.rows()) return relative;
  const Tensor first_query = attention.keys.padded().real.sum(1).sub(attention.queries.padded().real.sum(1));
  return relative.sub(first_query.view({-1, 1, 1}));
}

// `inputs` are the projections and then the bias, if there is one. The number of ATen calls does not depend
// on the number of examples.
Tensor attend_plainly(const Attention& attention, Tensors inputs) {
  Tensor bias;
  if (attention.bias.defined()) {
    bias = inputs.back();
    inputs.pop_back();
  }
  const Tensors parts = split(inputs);
  const std::int64_t heads = attention.heads;
  // In fp32: bf16 would round a score of 100 by up to a quarter, which changes its softmax weight by more
  // than 25%.
  Tensor scores = pad(parts[0].to(at::kFloat), attention.queries, heads)
                      .matmul(pad(parts[1].to(at::kFloat), attention.keys, heads).transpose(2, 3));
  if (attention.scale != 1) scores = scores.mul(attention.scale);
  Tensor visible = attention.keys.padded().real.unsqueeze(1);
  if (attention.causal || bias.defined()) {
    const Tensor relative = relative_positions(attention);
    if (attention.causal) visible = visible.logical_and(relative.le(0));
    if (bias.defined()) {
      const std::int64_t reach = bias.size(1) / 2;
      const Tensor columns = relative.add(reach).clamp(0, 2 * reach);  // Only padding is out of range.
      scores = scores.add(gather_rows(bias.t(), columns).permute({0, 3, 1, 2}));
    }
  }
  scores = scores.masked_fill(visible.logical_not().unsqueeze(1), std::numeric_limits<float>::lowest());
  Tensor weights = std::exchange(scores, {}).softmax(3);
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

cpu::AttentionOperands operands_of(const Attention& attention, const Tensors& projections) {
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
  Tensors inputs = projections;
  if (bias.defined()) inputs.push_back(bias);
  if (!use_tuned_kernels(projections.front())) {
    // Padded scores grow with the square of the longest example. Saved for every layer, they would take most
    // of a GPU's memory, by an amount that cannot be planned. So backward recomputes them.
    return recomputed_in_backward(
        inputs, [attention = *this](const Tensors& given) { return attend_plainly(attention, given); });
  }
  const cpu::AttentionOperands operands = operands_of(*this, projections);
  const Tensor output =
      empty_tensor({queries.rows(), operands.inputs.queries.width}, projections.front().options());
  const bool generating = queries.longest() == 1 && queries.rows() == queries.examples() && !dropout;
  (generating ? cpu::decode_attention : cpu::attend)(rows_of(output), operands);

  return with_backward(inputs, output, [attention = *this, projections](const Tensor& gradient) {
    Tensors gradients;
    for (const Tensor& projection : projections) gradients.push_back(empty_as(projection));
    Tensor by_example;
    if (attention.bias.defined()) {
      by_example = zero_tensor({attention.queries.examples(), attention.heads, attention.bias.size(1)});
    }
    cpu::attend_backward(attention_rows(gradients),
                         by_example.defined() ? by_example.data_ptr<float>() : nullptr, rows_of(gradient),
                         operands_of(attention, projections));
    if (by_example.defined()) gradients.push_back(by_example.sum(0));
    return gradients;
  });
}

}  // namespace kgtrain
