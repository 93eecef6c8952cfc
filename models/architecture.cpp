#include "models/architecture.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

#include "hub/config_json.h"

namespace kgtrain {
namespace {

// The published indices of the layers to keep: the first, the last, and evenly between.
std::vector<std::int64_t> kept_layers(ConfigJson& config, const std::string& key, std::int64_t published,
                                      std::optional<std::int64_t> change) {
  const std::int64_t count = change.value_or(published);
  if (count > published)
    config.reject(fmt::format("{} layers were asked for, but '{}' is {}", count, key, published),
                  "ask for fewer");
  config.json()[key] = count;
  std::vector<std::int64_t> kept(count);
  for (std::int64_t i = 1; i < count; ++i)
    kept[i] = std::lround(static_cast<double>(i * (published - 1)) / (count - 1));
  return kept;
}

Activation activation_named(const ConfigJson& config, const std::string& name) {
  static const std::map<std::string, Activation> known{
      {"relu", Activation::kRelu},         {"gelu", Activation::kGelu},
      {"gelu_new", Activation::kGeluTanh}, {"gelu_pytorch_tanh", Activation::kGeluTanh},
      {"silu", Activation::kSilu},         {"swish", Activation::kSilu}};
  if (!known.contains(name))
    config.reject(fmt::format("the activation '{}' is not supported", name),
                  "use relu, gelu, gelu_new or silu");
  return known.at(name);
}

StackShape read_bart_stack(ConfigJson& config, const std::string& stack, std::optional<std::int64_t> layers) {
  const std::int64_t published = config.size(stack + "_layers");
  StackShape shape{.published_layers = kept_layers(config, stack + "_layers", published, layers),
                   .published_count = published,
                   .heads = config.size(stack + "_attention_heads"),
                   .inner_width = config.size("d_model"),
                   .feed_forward_width = config.size(stack + "_ffn_dim")};
  if (shape.inner_width % shape.heads != 0)
    config.reject(fmt::format("the {}'s heads do not divide d_model", stack));
  if (config.get<double>(stack + "_layerdrop", 0) != 0) {
    config.reject(fmt::format("{}_layerdrop is not supported", stack),
                  "set it to 0 in a copy of the model's folder");
  }
  return shape;
}

void read_bart(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  model.family = Architecture::Family::kBart;
  model.encoder = read_bart_stack(config, "encoder", changes.encoder_layers);
  model.decoder = read_bart_stack(config, "decoder", changes.decoder_layers);
  model.activation = activation_named(config, config.get<std::string>("activation_function", "gelu"));
  if (!model.tied)
    config.reject("BART with an untied output matrix is not supported", "use a model with tied embeddings");
  if (config.get<bool>("scale_embedding", false)) model.embedding_scale = std::sqrt(model.width);
  model.initial_scale = config.get<double>("init_std", 0.02);
  model.dropout = config.fraction("dropout", 0.1, changes.dropout);
  model.attention_dropout = config.fraction("attention_dropout", 0, changes.dropout);
  model.activation_dropout = config.fraction("activation_dropout", 0, changes.dropout);
  model.positions = config.size("max_position_embeddings", 1024);
  model.start_token = config.get<std::int64_t>("bos_token_id", 0);
  model.end_token = config.get<std::int64_t>("eos_token_id", 2);
  model.decoder_start_token = config.get<std::int64_t>("decoder_start_token_id", 2);
  model.graph = changes.graph.value_or(GraphLayers{config.get<bool>("kg_bart_encoder", false),
                                                   config.get<bool>("kg_bart_decoder", false),
                                                   config.get<bool>("kg_bart_graft", true)});
  if (!model.graph.any()) return;
  config.json()["kg_bart_encoder"] = model.graph.encoder;
  config.json()["kg_bart_decoder"] = model.graph.decoder;
  config.json()["kg_bart_graft"] = model.graph.graft;
}

void read_t5(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  model.family = Architecture::Family::kT5;
  const std::int64_t encoder_layers = config.size("num_layers");
  const std::int64_t decoder_layers = config.size("num_decoder_layers", encoder_layers);
  model.encoder = {
      .published_layers = kept_layers(config, "num_layers", encoder_layers, changes.encoder_layers),
      .published_count = encoder_layers,
      .heads = config.size("num_heads"),
      .inner_width = config.size("num_heads") * config.size("d_kv"),
      .feed_forward_width = config.size("d_ff")};
  model.decoder = model.encoder;
  model.decoder.published_count = decoder_layers;
  model.decoder.published_layers =
      kept_layers(config, "num_decoder_layers", decoder_layers, changes.decoder_layers);

  const auto projection = config.get<std::string>("feed_forward_proj", "relu");
  model.gated = projection.starts_with("gated-");
  model.activation = activation_named(
      config, projection == "gated-gelu" ? "gelu_new" : projection.substr(model.gated ? 6 : 0));
  // Transformers 5 writes every T5 as tied, and marks an untied one by its unscaled output.
  model.tied = model.tied && config.get<bool>("scale_decoder_outputs", true);
  if (model.tied) model.output_scale = 1 / std::sqrt(model.width);
  model.norm_epsilon = config.get<double>("layer_norm_epsilon", 1e-6);
  model.initial_scale = config.get<double>("initializer_factor", 1);
  model.dropout = model.attention_dropout = model.activation_dropout =
      config.fraction("dropout_rate", 0.1, changes.dropout);
  model.buckets = config.size("relative_attention_num_buckets", 32);
  model.bucket_distance = config.size("relative_attention_max_distance", 128);
  if (model.buckets < 4 || model.bucket_distance <= model.buckets / 2)
    config.reject("the relative attention settings give no buckets");
  model.end_token = config.get<std::int64_t>("eos_token_id", 1);
  model.decoder_start_token = config.get<std::int64_t>("decoder_start_token_id", 0);
}

}  // namespace

Architecture read_architecture(const std::filesystem::path& model_folder,
                               const ArchitectureChanges& changes) {
  ConfigJson config(model_folder);
  Architecture model;
  model.published_vocabulary = config.size("vocab_size");
  config.json()["vocab_size"] = model.vocabulary =
      std::max(model.published_vocabulary, changes.least_vocabulary);
  model.width = config.size("d_model");
  model.tied = config.get<bool>("tie_word_embeddings", true);
  const auto type = config.get<std::string>("model_type");
  if (type == "bart") {
    read_bart(config, changes, model);
  } else if (type == "t5") {
    read_t5(config, changes, model);
  } else {
    config.reject(fmt::format("the model type '{}' is not supported", type), "use a BART or T5 model");
  }
  for (const std::int64_t token :
       {model.start_token.value_or(0), model.end_token, model.decoder_start_token}) {
    if (token < 0 || token >= model.vocabulary)
      config.reject(fmt::format("the special token {} is outside the vocabulary", token));
  }
  model.json = config.json().dump(2) + "\n";
  return model;
}

}  // namespace kgtrain
