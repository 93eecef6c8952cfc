#include "models/bart/bart.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "kernels/ops/activation.h"
#include "kernels/ops/residual.h"
#include "models/bart/graph_cost.h"
#include "models/bart/graph_layers.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kPositionOffset = 2;

NormLayer add_norm(Block& block, const std::string& name, const Architecture& model) {
  return {block.add({name + ".weight", {model.width}, Initial::constant(1)}),
          block.add({name + ".bias", {model.width}, Initial::constant(0)}), model.norm_epsilon};
}

Projection projection(const std::string& name, std::int64_t outputs, std::int64_t inputs,
                      const Architecture& model) {
  return {name, outputs, inputs, Initial::normal(model.initial_scale), /*biased=*/true};
}

AttentionSpec attention_spec(const std::string& name, const StackShape& stack, const Architecture& model,
                             bool added = false) {
  const auto square = [&](const char* part) {
    Projection result = projection(name + part, model.width, model.width, model);
    result.added = added;
    return result;
  };
  const std::int64_t head_width = model.width / stack.heads;
  return {.query = square(".q_proj"),
          .key = square(".k_proj"),
          .value = square(".v_proj"),
          .output = square(".out_proj"),
          .heads = stack.heads,
          .scale = 1 / std::sqrt(head_width),
          .dropout = model.attention_dropout};
}

FeedForward add_feed_forward(Block& block, const StackShape& stack, const Architecture& model) {
  return {block,
          {projection(block.name() + ".fc1", stack.feed_forward_width, model.width, model)},
          projection(block.name() + ".fc2", model.width, stack.feed_forward_width, model),
          model.activation,
          model.activation_dropout};
}

// What ends each sublayer: norm(x + dropout(branch)).
class AddAndNorm {
 public:
  AddAndNorm(Block& block, const std::string& name, const Architecture& model)
      : norm_(add_norm(block, block.name() + name, model)), dropout_(block.name() + name, model.dropout) {}

  Tensor operator()(const Tensor& x, const Tensor& branch, const Packing& rows) const {
    return add_and_normalise(x, branch, dropout_.on(rows), norm_).normed;
  }

 private:
  NormLayer norm_;
  Dropout dropout_;
};

class Positions {
 public:
  Positions(Blocks& blocks, const std::string& stack, const Architecture& model)
      : block_(add_block(blocks, stack + ".embed_positions")),
        table_(block_.add({block_.name() + ".weight",
                           {*model.positions + kPositionOffset, model.width},
                           Initial::normal(model.initial_scale)})),
        norm_(add_norm(block_, stack + ".layernorm_embedding", model)),
        dropout_(block_.name(), model.dropout),
        scale_(model.embedding_scale) {}

  Tensor add_to(Pass& pass, const Tensor& embedded, const Sequences& sequences) const {
    return pass.visit(block_, [this, embedded, sequences] {
      const Tensor positions = look_up(table_, sequences.positions.add(kPositionOffset));
      const Tensor tokens = scale_ == 1 ? embedded : embedded.mul(scale_);
      return drop(add_and_normalise(tokens, positions, {}, norm_).normed, dropout_.on(sequences.rows));
    });
  }

 private:
  Block& block_;
  Weight table_;
  NormLayer norm_;
  Dropout dropout_;
  double scale_;
};

class EncoderLayer {
 public:
  EncoderLayer(Block& own, const Architecture& model, bool with_graph)
      : block(own),
        feed_forward_(add_feed_forward(own, model.encoder, model)),
        after_feed_forward_(own, ".final_layer_norm", model) {
    if (!with_graph || model.graph.graft) {
      attention_.emplace(own, attention_spec(own.name() + ".self_attn", model.encoder, model));
      after_attention_.emplace(own, ".self_attn_layer_norm", model);
    }
    if (with_graph) graph_.emplace(own, model);
  }

  Tensor operator()(Tensor x, const Batch& batch) const {
    const Packing& rows = batch.source.rows;
    if (attention_) x = (*after_attention_)(x, attention_->in_encoder(x, rows), rows);
    const Tensor input = graph_ ? x.add((*graph_)(x, batch.concepts)) : x;
    return after_feed_forward_(x, feed_forward_(input, rows), rows);
  }

  Block& block;

 private:
  FeedForward feed_forward_;
  AddAndNorm after_feed_forward_;
  std::optional<SelfAttention> attention_;
  std::optional<AddAndNorm> after_attention_;
  std::optional<GraphEncoder> graph_;
};

class DecoderLayer {
 public:
  DecoderLayer(Block& own, const Architecture& model, bool with_graph)
      : block(own),
        attention_(own, attention_spec(own.name() + ".self_attn", model.decoder, model)),
        cross_attention_(own, attention_spec(own.name() + ".encoder_attn", model.decoder, model)),
        feed_forward_(add_feed_forward(own, model.decoder, model)),
        after_attention_(own, ".self_attn_layer_norm", model),
        after_cross_attention_(own, ".encoder_attn_layer_norm", model),
        after_feed_forward_(own, ".final_layer_norm", model) {
    if (with_graph)
      graph_.emplace(own, model,
                     attention_spec(own.name() + ".graph.attn", model.decoder, model, /*added=*/true));
  }

  Tensor operator()(Tensor y, const Batch& batch, const Tensor& encoded, const DecoderView& view) const {
    const Packing& rows = view.target.rows;
    y = after_attention_(y, attention_.in_decoder(y, view), rows);
    Tensor read = cross_attention_(y, view, view.source, [&] { return encoded; });
    if (graph_) read = (*graph_)(y, read, view, batch.concepts);
    y = after_cross_attention_(y, read, rows);
    return after_feed_forward_(y, feed_forward_(y, rows), rows);
  }

  Block& block;

 private:
  SelfAttention attention_;
  CrossAttention cross_attention_;
  FeedForward feed_forward_;
  AddAndNorm after_attention_, after_cross_attention_, after_feed_forward_;
  std::optional<GraphDecoder> graph_;
};

template <class Layer>
std::deque<Layer> add_layers(Blocks& blocks, const std::string& name, const StackShape& stack,
                             bool with_graph, const Architecture& model) {
  std::deque<Layer> layers;
  for (std::int64_t i = 0; i < stack.layers(); ++i) {
    layers.emplace_back(add_block(blocks, fmt::format("{}.layers.{}", name, i)), model,
                        with_graph && i >= stack.first_graph_layer());
  }
  return layers;
}

class Bart final : public Seq2Seq {
 public:
  explicit Bart(const Architecture& model)
      : Seq2Seq(model),
        encoder_positions_(blocks(), "encoder", model),
        encoder_(add_layers<EncoderLayer>(blocks(), "encoder", model.encoder, model.graph.encoder, model)),
        decoder_positions_(blocks(), "decoder", model),
        decoder_(add_layers<DecoderLayer>(blocks(), "decoder", model.decoder, model.graph.decoder, model)) {}

  double extra_multiplications(const Example& example) const override {
    return graph_multiplications(architecture(), example);
  }
  ExtraMemory extra_memory(double source, double target, const DeviceAndPrecision& compute) const override {
    return graph_memory(architecture(), source, target, compute);
  }

 private:
  Tensor run_encoder(Pass& pass, const Tensor& embedded, const Batch& batch) override {
    Tensor x = encoder_positions_.add_to(pass, embedded, batch.source);
    for (const EncoderLayer& layer : encoder_)
      x = pass.visit(layer.block, [x, &layer, &batch] { return layer(x, batch); });
    return x;
  }

  Tensor run_decoder(Pass& pass, const Tensor& embedded, const Batch& batch, const Tensor& encoded,
                     const DecoderView& view) override {
    Tensor y = decoder_positions_.add_to(pass, embedded, view.target);
    for (const DecoderLayer& layer : decoder_) {
      y = pass.visit(layer.block,
                     [y, encoded, &layer, &batch, &view] { return layer(y, batch, encoded, view); });
    }
    return y;
  }

  Positions encoder_positions_;
  std::deque<EncoderLayer> encoder_;
  Positions decoder_positions_;
  std::deque<DecoderLayer> decoder_;
};

}  // namespace

std::unique_ptr<Seq2Seq> make_bart(const Architecture& architecture) {
  return std::make_unique<Bart>(architecture);
}

}  // namespace kgtrain
