#include "models/roberta/roberta.h"

#include <fmt/format.h>

#include <cmath>

#include "kernels/ops/activation.h"

namespace kgtrain {
namespace {

NormLayer add_layer_norm(Block& block, const std::string& owner, const Architecture& model) {
  const auto add = [&](const char* part, double start) {
    return block.add({owner + ".LayerNorm." + part, {model.width}, Initial::constant(start)});
  };
  return {add("weight", 1), add("bias", 0), model.norm_epsilon};
}

}  // namespace

Roberta::Roberta(const Architecture& architecture, std::int64_t frozen_layers)
    : architecture_(architecture), frozen_layers_(frozen_layers) {
  const std::string name = "roberta.embeddings";
  const auto table = [&](const char* kind, std::int64_t rows, std::int64_t published_rows) {
    return Parameter{.name = fmt::format("{}.{}_embeddings.weight", name, kind),
                     .shape = {rows, architecture.width},
                     .initial = Initial::normal(architecture.initial_scale),
                     .published_rows = published_rows};
  };
  if (architecture.lora) blocks_.emplace_back(*architecture.lora);
  const auto next_block = [&](const std::string& block, bool trainable) -> Block& {
    return trainable ? add_block(blocks_, block) : blocks_.emplace_back(block, false);
  };
  // The words have a block of their own, which backward need not gather.
  word_block_ = &next_block(name + ".word_embeddings", frozen_layers == 0);
  words_ = word_block_->add(table("word", architecture.vocabulary, architecture.published_vocabulary));
  Block& rest = next_block(name, frozen_layers == 0);
  position_block_ = &rest;
  const std::int64_t positions = *architecture.positions + kPositionOffset;
  positions_ = rest.add(table("position", positions, positions));
  token_types_ = rest.add(table("token_type", 1, architecture.token_types));
  embedding_norm_ = add_layer_norm(rest, name, architecture);
  embedding_dropout_ = {name, architecture.dropout};
  for (std::int64_t layer = 0; layer < architecture.encoder.layers(); ++layer)
    add_layer(next_block(fmt::format("roberta.encoder.layer.{}", layer), layer >= frozen_layers));
}

void Roberta::add_layer(Block& block) {
  const std::string& name = block.name();
  const Architecture& model = architecture_;
  const std::int64_t width = model.width;
  const std::int64_t inner = model.encoder.feed_forward_width;
  const std::int64_t head_width = width / model.encoder.heads;
  const auto dense = [&](const char* part, std::int64_t outputs, std::int64_t inputs) {
    return Projection{name + part, outputs, inputs, Initial::normal(model.initial_scale), /*biased=*/true};
  };
  layers_.push_back(
      {.block = block,
       .attention = SelfAttention(block, {.query = dense(".attention.self.query", width, width),
                                          .key = dense(".attention.self.key", width, width),
                                          .value = dense(".attention.self.value", width, width),
                                          .output = dense(".attention.output.dense", width, width),
                                          .heads = model.encoder.heads,
                                          .scale = 1 / std::sqrt(head_width),
                                          .dropout = model.attention_dropout}),
       .feed_forward = FeedForward(block, {dense(".intermediate.dense", inner, width)},
                                   dense(".output.dense", width, inner), model.activation, 0),
       .attention_norm = add_layer_norm(block, name + ".attention.output", model),
       .output_norm = add_layer_norm(block, name + ".output", model),
       .attention_dropout = {name + ".attention.output", model.dropout},
       .output_dropout = {name + ".output", model.dropout}});
}

Tensor Roberta::Layer::operator()(const Tensor& x, const Packing& rows, const Selection& wanted) const {
  Tensor y =
      add_and_normalise(x, attention.in_encoder(x, rows), attention_dropout.on(rows), attention_norm).normed;
  if (wanted.indices.defined()) y = y.index_select(0, wanted.indices);
  const Packing& kept = wanted.indices.defined() ? wanted.rows : rows;
  return add_and_normalise(y, feed_forward(y, kept), output_dropout.on(kept), output_norm).normed;
}

Tensor Roberta::embed(Pass& pass, const Sequences& text) {
  const Tensor words = pass.look_up(*word_block_, words_, text.ids);
  return pass.visit(*position_block_, [this, words, text] {
    const Tensor places = look_up(positions_, text.positions.add(kPositionOffset))
                              .to(at::kFloat)
                              .add(token_types_.variable())
                              .to(words.scalar_type());
    return drop(add_and_normalise(words, places, {}, embedding_norm_).normed,
                embedding_dropout_.on(text.rows));
  });
}

Tensor Roberta::encode(Pass& pass, const Sequences& text, const Selection& wanted) {
  Tensor states = embed(pass, text);
  for (const Layer& layer : layers_) {
    const Selection kept = &layer == &layers_.back() ? wanted : Selection();
    states = pass.visit(layer.block,
                        [&layer, states, rows = text.rows, kept] { return layer(states, rows, kept); });
  }
  return states;
}

}  // namespace kgtrain
