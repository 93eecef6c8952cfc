#include "models/llama/llama.h"

#include <fmt/format.h>

#include <cmath>

#include "kernels/ops/residual.h"
#include "kernels/ops/rotary.h"
#include "models/sublayers.h"

namespace kgtrain {
namespace {

NormLayer add_norm(Block& block, const std::string& name, std::int64_t width, const Architecture& model) {
  return {.scale = block.add({name + ".weight", {width}, Initial::constant(1)}),
          .epsilon = model.norm_epsilon};
}

AttentionSpec attention_spec(const std::string& name, const Architecture& model) {
  const StackShape& stack = model.decoder;
  const Initial initial = Initial::normal(model.initial_scale);
  const std::int64_t head_width = stack.inner_width / stack.heads;
  return {.query = {name + ".q_proj", stack.inner_width, model.width, initial, model.input_biases},
          .key = {name + ".k_proj", stack.key_width(), model.width, initial, model.input_biases},
          .value = {name + ".v_proj", stack.key_width(), model.width, initial, model.input_biases},
          .output = {name + ".o_proj", model.width, stack.inner_width, initial, model.output_bias},
          .heads = stack.heads,
          .scale = 1 / std::sqrt(head_width),
          .dropout = model.attention_dropout};
}

FeedForward add_feed_forward(Block& block, const std::string& name, const Architecture& model) {
  const std::int64_t inner = model.decoder.feed_forward_width;
  const auto projection = [&](const char* part, std::int64_t outputs, std::int64_t inputs) {
    return Projection{name + part, outputs, inputs, Initial::normal(model.initial_scale),
                      model.feed_forward_biases};
  };
  return {block,
          {projection(".gate_proj", inner, model.width), projection(".up_proj", inner, model.width)},
          projection(".down_proj", model.width, inner),
          model.activation,
          0};
}

class Layer {
 public:
  Layer(Block& own, const Architecture& model)
      : block(own),
        shape_(model.decoder),
        attention_(own, attention_spec(own.name() + ".self_attn", model)),
        feed_forward_(add_feed_forward(own, own.name() + ".mlp", model)),
        first_(add_norm(own, own.name() + ".input_layernorm", model.width, model)),
        second_(add_norm(own, own.name() + ".post_attention_layernorm", model.width, model)) {
    if (!model.head_norms) return;
    query_norm_ = add_norm(own, own.name() + ".self_attn.q_norm", shape_.inner_width / shape_.heads, model);
    key_norm_ = add_norm(own, own.name() + ".self_attn.k_norm", shape_.inner_width / shape_.heads, model);
  }

  Tensor operator()(const Tensor& y, const Tensor& turns, const DecoderView& view) const {
    Residual stream = normalise(y, first_);
    Tensor projections = attention_.project(stream.normed);
    if (query_norm_.scale) projections = with_normalised_heads(projections);
    projections = rotate(projections, turns, shape_.heads + shape_.heads / shape_.group_size);
    stream = add_and_normalise(stream.sum, attention_.attend_to_history(projections, view), {}, second_);
    return add_branch(stream.sum, feed_forward_(stream.normed, view.target.rows), {});
  }

  Block& block;

 private:
  Tensor with_normalised_heads(const Tensor& projections) const {
    const Tensors parts =
        projections.split_with_sizes({shape_.inner_width, shape_.key_width(), shape_.key_width()}, 1);
    const auto by_head = [](const Tensor& part, const NormLayer& norm) {
      return normalise(part.contiguous().view({-1, norm.scale.size()}), norm).normed.view(part.sizes());
    };
    return concatenate({by_head(parts[0], query_norm_), by_head(parts[1], key_norm_), parts[2]}, 1);
  }

  const StackShape& shape_;
  SelfAttention attention_;
  FeedForward feed_forward_;
  NormLayer first_, second_;
  NormLayer query_norm_, key_norm_;
};

class Llama final : public Seq2Seq {
 public:
  explicit Llama(const Architecture& model) : Seq2Seq(model) {
    for (std::int64_t i = 0; i < model.decoder.layers(); ++i)
      layers_.emplace_back(add_block(blocks(), fmt::format("model.layers.{}", i)), architecture());
    norm_block_ = &add_block(blocks(), "model.norm");
    norm_ = add_norm(*norm_block_, norm_block_->name(), model.width, model);
    add_output();
  }

 private:
  Tensor run_encoder(Pass& /*pass*/, const Tensor& /*embedded*/, const Batch& /*batch*/) override {
    return {};
  }

  Tensor run_decoder(Pass& pass, const Tensor& embedded, const Batch& /*batch*/, const Tensor& /*encoded*/,
                     const DecoderView& view) override {
    const Tensor& positions = view.target.positions;
    const Tensor turns =
        rotary_turns(positions, to_tensor(architecture().rotary_frequencies, positions.device()));
    Tensor y = embedded;
    for (const Layer& layer : layers_)
      y = pass.visit(layer.block, [y, turns, &layer, &view] { return layer(y, turns, view); });
    return pass.visit(*norm_block_, [this, y] { return normalise(y, norm_).normed; });
  }

  std::deque<Layer> layers_;
  Block* norm_block_ = nullptr;
  NormLayer norm_;
};

}  // namespace

std::unique_ptr<Seq2Seq> make_llama(const Architecture& architecture) {
  return std::make_unique<Llama>(architecture);
}

}  // namespace kgtrain
