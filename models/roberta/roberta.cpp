#include "models/roberta/roberta.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "hub/config_json.h"
#include "hub/weights/weight_file.h"
#include "kernels/ops/activation.h"

namespace kgtrain {
namespace {

constexpr const char* kRemedy = "use a RoBERTa model, such as FacebookAI/roberta-large";
constexpr std::int64_t kPositionOffset = 2;
constexpr std::string_view kPrefix = "roberta.";

NormLayer add_layer_norm(Block& block, const std::string& owner, const Architecture& model) {
  const auto add = [&](const char* part, double start) {
    return block.add({owner + ".LayerNorm." + part, {model.width}, Initial::constant(start)});
  };
  return {add("weight", 1), add("bias", 0), model.norm_epsilon};
}

void fill(const WeightFile& file, RandomKey seed, const Parameter& parameter, std::int64_t first,
          std::span<float> values) {
  std::string name = parameter.name;
  // A model without a head has no prefix.
  if (!file.shapes().contains(name) && name.starts_with(kPrefix)) name.erase(0, kPrefix.size());
  const auto found = file.shapes().find(name);
  if (found == file.shapes().end() && parameter.added) return parameter.initialise(seed, first, values);
  // Every token has the first type, so the rows of any others are left unread.
  const bool fits = found != file.shapes().end() &&
                    (found->second == parameter.shape ||
                     (name.ends_with("token_type_embeddings.weight") && found->second.size() == 2 &&
                      found->second.front() > 0 && found->second.back() == parameter.shape.back()));
  if (!fits) {
    throw InputError(
        {{file.path()},
         fmt::format("the tensor {} is missing, or of another shape than config.json says", name),
         kRemedy});
  }
  file.read(name, first, values);
}

}  // namespace

Architecture read_roberta_architecture(const std::filesystem::path& folder,
                                       std::optional<std::int64_t> layers) {
  ConfigJson config(folder);
  if (config.get<std::string>("model_type", "") != "roberta" ||
      config.get<std::string>("hidden_act", "gelu") != "gelu")
    config.reject("this is not a RoBERTa model", kRemedy);
  const std::int64_t published = config.size("num_hidden_layers");
  if (layers > published)
    config.reject(fmt::format("the model has {} layers, not {}", published, *layers), "ask for fewer");

  Architecture model{.vocabulary = config.size("vocab_size"),
                     .width = config.size("hidden_size"),
                     .encoder = {.published_layers = std::vector<std::int64_t>(layers.value_or(published)),
                                 .heads = config.size("num_attention_heads"),
                                 .inner_width = config.size("hidden_size"),
                                 .feed_forward_width = config.size("intermediate_size")},
                     .activation = Activation::kGelu,
                     .norm_epsilon = config.fraction("layer_norm_eps", 1e-12),
                     .initial_scale = config.fraction("initializer_range", 0.02),
                     .dropout = config.fraction("hidden_dropout_prob", 0.1),
                     .attention_dropout = config.fraction("attention_probs_dropout_prob", 0.1),
                     .positions = config.size("max_position_embeddings") - kPositionOffset,
                     .start_token = 0,
                     .end_token = 2};
  if (model.width % model.encoder.heads != 0)
    config.reject("num_attention_heads does not divide hidden_size", kRemedy);
  std::iota(model.encoder.published_layers.begin(), model.encoder.published_layers.end(), 0);
  return model;
}

Roberta::Roberta(const Architecture& architecture, std::int64_t frozen_layers)
    : architecture_(architecture),
      frozen_layers_(frozen_layers),
      embedding_blocks_(frozen_layers > 0 ? frozen_blocks_ : blocks_) {
  const std::string name = "roberta.embeddings";
  const auto add_table = [&](Block& block, const char* table, std::int64_t rows) {
    return block.add({fmt::format("{}.{}_embeddings.weight", name, table),
                      {rows, architecture.width},
                      Initial::normal(architecture.initial_scale)});
  };
  // The words have a block of their own, which backward need not gather.
  words_ =
      add_table(embedding_blocks_.emplace_back(name + ".word_embeddings"), "word", architecture.vocabulary);
  Block& rest = embedding_blocks_.emplace_back(name);
  positions_ = add_table(rest, "position", *architecture.positions + kPositionOffset);
  token_types_ = add_table(rest, "token_type", 1);
  embedding_norm_ = add_layer_norm(rest, name, architecture);
  embedding_dropout_ = {name, architecture.dropout};
  for (std::int64_t layer = 0; layer < architecture.encoder.layers(); ++layer) {
    Blocks& home = layer < frozen_layers ? frozen_blocks_ : blocks_;
    add_layer(home.emplace_back(fmt::format("roberta.encoder.layer.{}", layer)));
  }
}

std::int64_t Roberta::frozen_parameters() const {
  std::int64_t count = 0;
  for (const Block& block : frozen_blocks_) count += block.size();
  return count;
}

void Roberta::fill_frozen(Group& world, const DeviceAndPrecision& compute, const ParameterSource& source) {
  frozen_store_.emplace(world, frozen_blocks_, compute, Layout{Sharding::kNone, world.size(), world.size()});
  frozen_store_->fill(source);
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
  const Tensor words = pass.look_up(embedding_blocks_[0], words_, text.ids);
  return pass.visit(embedding_blocks_[1], [this, words, text] {
    const Tensor places = look_up(positions_, text.positions.add(kPositionOffset))
                              .to(at::kFloat)
                              .add(token_types_.variable())
                              .to(words.scalar_type());
    return drop(add_and_normalise(words, places, {}, embedding_norm_).normed,
                embedding_dropout_.on(text.rows));
  });
}

Tensor Roberta::through_layers(Pass& pass, Tensor states, const Packing& rows, std::int64_t begin,
                               std::int64_t end, const Selection& wanted) const {
  for (std::int64_t index = begin; index < end; ++index) {
    const Layer& layer = layers_[index];
    const Selection kept = index + 1 == end ? wanted : Selection();
    states = pass.visit(layer.block, [&layer, states, rows, kept] { return layer(states, rows, kept); });
  }
  return states;
}

Tensor Roberta::encode(Pass& pass, const Sequences& text, const Selection& wanted) {
  Tensor states;
  if (frozen_layers_ == 0) {
    states = embed(pass, text);
  } else {
    if (!frozen_store_) throw std::logic_error("RoBERTa's frozen blocks were not filled");
    // The frozen store has no collectives to join, so it is left alone when `pass` is idle.
    states = pass.compute([&] {
      Pass frozen(*frozen_store_, Pass::Mode::kInference, false);
      return through_layers(frozen, embed(frozen, text), text.rows, 0, frozen_layers_, {});
    });
  }
  return through_layers(pass, states, text.rows, frozen_layers_, std::ssize(layers_), wanted);
}

ParameterSource roberta_weights(const std::filesystem::path& folder, RandomKey seed) {
  return [file = std::make_shared<WeightFile>(folder), seed](const Parameter& parameter, std::int64_t first,
                                                             std::span<float> values) {
    fill(*file, seed, parameter, first, values);
  };
}

}  // namespace kgtrain
