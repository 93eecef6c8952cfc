#include <cmath>

#include "models/bart/bart.h"
#include "models/family_helpers.h"

namespace kgtrain {
namespace {

StackShape read_bart_stack(ConfigJson& config, const std::string& stack, std::optional<std::int64_t> layers) {
  const std::int64_t published = config.size(stack + "_layers");
  StackShape shape{.published_layers = kept_layers(config, stack + "_layers", published, layers, stack),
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
  model.width = config.size("d_model");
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

std::optional<std::string> bart_parameter_name(std::string published, const Architecture& model) {
  std::optional<std::string> name = seq2seq_parameter_name(std::move(published), "layers", model);
  if (!name || name == "encoder.version" || name == "decoder.version") return std::nullopt;  // fairseq's.
  if (!model.graph.encoder || model.graph.graft) return name;
  // In `replace` mode, graph attention has taken the place of these.
  for (std::int64_t layer = model.encoder.first_graph_layer(); layer < model.encoder.layers(); ++layer) {
    if (name->starts_with(fmt::format("encoder.layers.{}.self_attn", layer))) return std::nullopt;
  }
  return name;
}

}  // namespace

const ModelFamily kBartFamily{.model_type = "bart",
                              .read_config = read_bart,
                              .make_seq2seq = make_bart,
                              .parameter_name = bart_parameter_name,
                              .zero_output_bias = "final_logits_bias",
                              .transformers_class = "BartForConditionalGeneration",
                              .tensor_prefix = "model.",
                              .default_pad_token = 1};

}  // namespace kgtrain
