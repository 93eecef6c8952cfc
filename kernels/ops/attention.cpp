#include "kernels/ops/attention.h"

#include <ATen/ops/arange.h>

#include <limits>

#include "kernels/autograd.h"
#include "kernels/cpu/decode_attention.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

// Views of the queries, keys and values.
Tensors split(const Attention& attention, const Tensors& projections) {
  if (projections.size() == 1) {
    const std::int64_t width = projections.front().size(1) / (attention.group_size + 2);
    return projections.front().split_with_sizes({attention.group_size * width, width, width}, 1);
  }
  const Tensors halves = projections.back().chunk(2, 1);
  return {projections.front(), halves.front(), halves.back()};
}

// [rows, heads * width] to [examples, heads, longest, width]. The padding repeats rows, but its gradient is
// zero, so the order in which backward adds it does not matter.
Tensor pad(const Tensor& rows, const Packing& packing, std::int64_t heads) {
  return rows.index_select(0, packing.padded().rows.flatten())
      .view({packing.examples(), packing.longest(), heads, rows.size(1) / heads})
      .transpose(1, 2);
}

// The key's position less the query's: [examples, queries, keys], or [1, queries, keys] for all examples if
// each has as many queries as keys.
Tensor relative_positions(const Attention& attention) {
  const at::TensorOptions integers = attention.keys.padded().rows.options();
  const Tensor key_positions = at::arange(attention.keys.longest(), integers);
  Tensor relative =
      key_positions.sub(at::arange(attention.queries.longest(), integers).unsqueeze(0).unsqueeze(2));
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
  Tensors parts = split(attention, inputs);
  const std::int64_t heads = attention.heads;
  if (const std::int64_t size = attention.group_size; size > 1) {
    for (const int part : {1, 2})
      parts[part] = parts[part].unflatten(1, {heads / size, 1, -1}).expand({-1, -1, size, -1}).flatten(1);
  }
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

AttentionRows attention_rows(const Tensors& parts) {
  return {rows_of(parts[0]), rows_of(parts[1]), rows_of(parts[2])};
}

AttentionOperands operands_of(const Attention& attention, const Tensors& projections) {
  const bool biased = attention.bias.defined();
  TORCH_CHECK(!biased || attention.bias.size(1) / 2 >= attention.keys.longest() - 1,
              "the position bias is too short");
  const auto spans = [&](const Packing& packing) {
    return projections.front().is_cuda() ? packing.spans_on_device() : std::span(packing.spans());
  };
  return {.inputs = attention_rows(split(attention, projections)),
          .query_spans = spans(attention.queries),
          .key_spans = spans(attention.keys),
          .heads = attention.heads,
          .scale = static_cast<float>(attention.scale),
          .causal = attention.causal,
          .bias = array_of<float>(attention.bias).data(),
          .bias_width = biased ? attention.bias.size(1) : 0,
          .dropout = attention.dropout.rule()};
}

struct SavedAttention {
  Tensors projections;
  Tensor softmax;  // For CUDA alone.
};

// Both write the gradients of the queries, keys and values, and return parts that add up to the bias's.
Tensor differentiate_on_cpu(const Attention& attention, const SavedAttention& saved, const Tensor& gradient,
                            const Tensors& parts) {
  const AttentionOperands operands = operands_of(attention, saved.projections);
  const Tensor by_example =
      attention.bias.defined()
          ? zero_tensor({attention.queries.examples(), attention.heads, operands.bias_width})
          : Tensor();
  Tensors by_query_head = parts;
  if (attention.group_size > 1) {
    for (const int part : {1, 2}) by_query_head[part] = empty_tensor({parts[part].size(0), gradient.size(1)});
  }
  cpu::attend_backward(attention_rows(by_query_head), array_of<float>(by_example).data(), rows_of(gradient),
                       operands);
  if (attention.group_size > 1) {
    for (const int part : {1, 2})
      parts[part].copy_(by_query_head[part]
                            .unflatten(1, {-1, attention.group_size, operands.head_width()})
                            .sum(2)
                            .flatten(1));
  }
  return by_example;
}

Tensor differentiate_on_cuda(const Attention& attention, const SavedAttention& saved, const Tensor& gradient,
                             const Tensors& parts) {
  const AttentionOperands operands = operands_of(attention, saved.projections);
  const std::span<const RowTile> tiles = attention.queries.tiles_on_device();
  const Tensor by_tile = attention.bias.defined()
                             ? empty_fp32({std::ssize(tiles), attention.heads, operands.bias_width}, gradient)
                             : Tensor();
  cuda::attend_backward({.gradients = attention_rows(parts),
                         .bias_gradients = array_of<float>(by_tile),
                         .output_gradient = rows_of(gradient),
                         .softmax = array_of<cuda::Softmax>(saved.softmax),
                         .query_tiles = tiles,
                         .key_tiles = attention.keys.tiles_on_device()},
                        operands);
  return by_tile;
}

}  // namespace

Tensor Attention::operator()(const Tensors& projections) const {
  Tensors inputs = projections;
  if (bias.defined()) inputs.push_back(bias);
  if (!use_tuned_kernels()) {
    // Padded scores grow with the square of the longest example. Saved for every layer, they would take most
    // of a GPU's memory, by an amount that cannot be planned. So backward recomputes them.
    return recomputed_in_backward(
        inputs, [attention = *this](const Tensors& given) { return attend_plainly(attention, given); });
  }
  const AttentionOperands operands = operands_of(*this, projections);
  const Tensor output =
      empty_tensor({queries.rows(), operands.inputs.queries.width}, projections.front().options());
  const bool lone_queries = queries.longest() == 1 && queries.rows() == queries.examples() && !dropout;
  SavedAttention saved{projections};
  if (output.is_cpu()) {
    (lone_queries ? cpu::decode_attention : cpu::attend)(rows_of(output), operands);
  } else if (lone_queries && !recording_gradients()) {
    cuda::decode_attention(rows_of(output), operands);
  } else {
    if (recording_gradients()) saved.softmax = empty_fp32({queries.rows(), heads, 2}, output);
    cuda::attend(rows_of(output), array_of<cuda::Softmax>(saved.softmax), operands,
                 queries.tiles_on_device());
  }

  return with_backward(inputs, output, [attention = *this, saved](const Tensor& gradient) {
    Tensors gradients;
    for (const Tensor& projection : saved.projections) gradients.push_back(empty_as(projection));
    const auto differentiate = gradient.is_cuda() ? differentiate_on_cuda : differentiate_on_cpu;
    const Tensor bias_parts = differentiate(attention, saved, gradient, split(attention, gradients));
    if (bias_parts.defined()) gradients.push_back(bias_parts.sum(0));
    return gradients;
  });
}

}  // namespace kgtrain
