#include "models/sublayers.h"

#include <cmath>

#include "kernels/ops/activation.h"
#include "kernels/ops/attention.h"

namespace kgtrain {
namespace {

// As PEFT names and initialises them.
Adapter add_adapter(Block& adapters, const std::vector<Projection>& parts) {
  const std::int64_t rank = adapters.low_rank().rank;
  Adapter adapter{.scale = adapters.low_rank().scale()};
  std::vector<Parameter> downs;
  for (const Projection& part : parts) {
    downs.push_back(
        {part.name + kLoraDown, {rank, part.inputs}, Initial::uniform(1 / std::sqrt(part.inputs))});
    adapter.ups.push_back(adapters.add({part.name + kLoraUp, {part.outputs, rank}, Initial::constant(0)}));
  }
  adapter.down = adapters.add_stacked(downs);
  return adapter;
}

}  // namespace

Linear add_linear(Block& block, const std::vector<Projection>& parts) {
  std::vector<Parameter> weights;
  std::vector<Parameter> biases;
  for (const Projection& part : parts) {
    weights.push_back({part.name + ".weight", {part.outputs, part.inputs}, part.initial, part.added});
    if (part.biased)
      biases.push_back({part.name + ".bias", {part.outputs}, Initial::constant(0), part.added});
  }
  const bool adapted = block.adapters() != nullptr && !parts.front().added;
  return {block.add_stacked(weights), biases.empty() ? Weight() : block.add_stacked(biases),
          adapted ? add_adapter(*block.adapters(), parts) : Adapter()};
}

SelfAttention::SelfAttention(Block& block, const AttentionSpec& spec)
    : inputs_(add_linear(block, {spec.query, spec.key, spec.value})),
      output_(add_linear(block, {spec.output})),
      query_width_(spec.query.outputs),
      heads_(spec.heads),
      group_size_(spec.query.outputs / spec.key.outputs),
      scale_(spec.scale),
      dropout_(spec.query.name, spec.dropout) {}

Tensor SelfAttention::in_encoder(const Tensor& x, const Packing& rows, const Tensor& bias) const {
  const Attention attend{.queries = rows,
                         .keys = rows,
                         .heads = heads_,
                         .scale = scale_,
                         .bias = bias,
                         .dropout = dropout_.on(rows)};
  return output_(attend({inputs_(x)}));
}

Tensor SelfAttention::attend_to_history(const Tensor& projections, const DecoderView& view,
                                        const Tensor& bias) const {
  const Packing& rows = view.target.rows;
  const Attention attend{.queries = rows,
                         .keys = view.history,
                         .heads = heads_,
                         .group_size = group_size_,
                         .scale = scale_,
                         .causal = true,
                         .bias = bias,
                         .dropout = dropout_.on(rows)};
  return output_(attend(view.with_history(this, projections, query_width_)));
}

CrossAttention::CrossAttention(Block& block, const AttentionSpec& spec)
    : query_(add_linear(block, {spec.query})),
      keys_and_values_(add_linear(block, {spec.key, spec.value})),
      output_(add_linear(block, {spec.output})),
      heads_(spec.heads),
      scale_(spec.scale),
      dropout_(spec.query.name, spec.dropout) {}

Tensor CrossAttention::operator()(const Tensor& y, const DecoderView& view, const Packing& keys,
                                  const std::function<Tensor()>& memory) const {
  const Packing& rows = view.target.rows;
  const Attention attend{
      .queries = rows, .keys = keys, .heads = heads_, .scale = scale_, .dropout = dropout_.on(rows)};
  return output_(attend({query_(y), view.constant(this, [&] { return keys_and_values_(memory()); })}));
}

FeedForward::FeedForward(Block& block, const std::vector<Projection>& inputs, const Projection& output,
                         Activation activation, double dropout)
    : inputs_(add_linear(block, inputs)),
      output_(add_linear(block, {output})),
      activation_(activation),
      gated_(inputs.size() == 2),
      dropout_(inputs.front().name, dropout) {}

Tensor FeedForward::operator()(const Tensor& x, const Packing& rows) const {
  return output_(activate(inputs_(x), activation_, gated_, dropout_.on(rows)));
}

}  // namespace kgtrain
