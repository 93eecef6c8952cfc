#include <cmath>

#include "models/family_helpers.h"
#include "models/t5/t5.h"

namespace kgtrain {
namespace {

// The first T5 ties its output matrix and scales its output. Later ones do neither, but Transformers 5 writes
// every config.json as tied, whatever the weights are.
void read_t5_output(bool is_first_version, Architecture& model) {
  model.published_may_be_tied = model.tied && !is_first_version;
  model.tied = model.tied && is_first_version;
  if (model.tied) model.output_scale = 1 / std::sqrt(model.width);
}

void read_t5_shapes(ConfigJson& config, const ArchitectureChanges& changes, const char* usual_projection,
                    Architecture& model) {
  model.width = config.size("d_model");
  model.rms_norm_first = true;
  const std::int64_t encoder_layers = config.size("num_layers");
  const std::int64_t decoder_layers = config.size("num_decoder_layers", encoder_layers);
  model.encoder = {.published_layers =
                       kept_layers(config, "num_layers", encoder_layers, changes.encoder_layers, "encoder"),
                   .published_count = encoder_layers,
                   .heads = config.size("num_heads"),
                   .inner_width = config.size("num_heads") * config.size("d_kv"),
                   .feed_forward_width = config.size("d_ff")};
  model.decoder = model.encoder;
  model.decoder.published_count = decoder_layers;
  model.decoder.published_layers =
      kept_layers(config, "num_decoder_layers", decoder_layers, changes.decoder_layers, "decoder");

  const auto projection = config.get<std::string>("feed_forward_proj", usual_projection);
  model.gated = projection.starts_with("gated-");
  model.activation = activation_named(
      config, projection == "gated-gelu" ? "gelu_new" : projection.substr(model.gated ? 6 : 0));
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

void read_t5(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  read_t5_shapes(config, changes, "relu", model);
  read_t5_output(config.get<bool>("scale_decoder_outputs", true), model);
}

void read_mt5(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  read_t5_shapes(config, changes, "gated-gelu", model);
  read_t5_output(false, model);
}

std::optional<std::string> t5_parameter_name(std::string published, const Architecture& model) {
  std::optional<std::string> name = seq2seq_parameter_name(std::move(published), "block", model);
  // The first published models have it, and nothing reads it.
  if (name == "decoder.block.0.layer.1.EncDecAttention.relative_attention_bias.weight") return std::nullopt;
  return name;
}

const ModelFamily kMt5Family{.model_type = "mt5",
                             .read_config = read_mt5,
                             .make_seq2seq = make_t5,
                             .parameter_name = t5_parameter_name,
                             .transformers_class = "MT5ForConditionalGeneration"};

}  // namespace

const ModelFamily kT5Family{.model_type = "t5",
                            .read_config = read_t5,
                            .make_seq2seq = make_t5,
                            .parameter_name = t5_parameter_name,
                            .transformers_class = "T5ForConditionalGeneration",
                            .variant = &kMt5Family};

}  // namespace kgtrain
