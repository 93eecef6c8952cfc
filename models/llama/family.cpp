#include <algorithm>

#include "models/family_helpers.h"
#include "models/llama/llama.h"
#include "models/llama/rotary_config.h"

namespace kgtrain {
namespace {

// A chat model lists several. It learns to end its texts with the first.
std::int64_t read_end_token(ConfigJson& config) {
  if (!config.has("eos_token_id") || !config.json()["eos_token_id"].is_array())
    return config.get<std::int64_t>("eos_token_id");
  const auto tokens = config.get<std::vector<std::int64_t>>("eos_token_id");
  if (tokens.empty()) config.reject("'eos_token_id' is empty");
  return tokens.front();
}

void require_full_attention(ConfigJson& config) {
  const auto types = config.get<std::vector<std::string>>("layer_types", std::vector<std::string>());
  if (config.get<bool>("use_sliding_window", false) ||
      std::ranges::any_of(types, [](const std::string& type) { return type != "full_attention"; }))
    config.reject("sliding-window attention is not supported",
                  "use a model whose layers have full attention");
  config.json().erase("layer_types");  // It would not fit once layers are left out.
}

void read_llama_shapes(ConfigJson& config, const ArchitectureChanges& changes,
                       std::optional<double> usual_head_width, Architecture& model) {
  if (changes.encoder_layers) config.reject("this model has no encoder", "leave out encoder_layers");
  require_full_attention(config);
  model.width = config.size("hidden_size");
  const std::int64_t layers = config.size("num_hidden_layers");
  const std::int64_t heads = config.size("num_attention_heads");
  const std::int64_t key_heads = config.size("num_key_value_heads", heads);
  if (heads % key_heads != 0) config.reject("'num_key_value_heads' does not divide 'num_attention_heads'");
  const std::int64_t head_width = config.size("head_dim", usual_head_width.value_or(model.width / heads));
  model.decoder = {
      .published_layers = kept_layers(config, "num_hidden_layers", layers, changes.decoder_layers, "decoder"),
      .published_count = layers,
      .heads = heads,
      .inner_width = heads * head_width,
      .feed_forward_width = config.size("intermediate_size"),
      .group_size = heads / key_heads};
  model.rotary_frequencies = read_rotary_frequencies(config, head_width);
  model.tied = config.get<bool>("tie_word_embeddings", false);
  model.gated = model.rms_norm_first = true;
  model.activation = activation_named(config, config.get<std::string>("hidden_act", "silu"));
  model.norm_epsilon = config.get<double>("rms_norm_eps", 1e-6);
  model.initial_scale = config.get<double>("initializer_range", 0.02);
  model.attention_dropout = config.fraction("attention_dropout", 0, changes.dropout);
  model.positions = std::min(config.size("max_position_embeddings", kMostTokens), kMostTokens);
  model.end_token = read_end_token(config);
}

void read_llama(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  read_llama_shapes(config, changes, std::nullopt, model);
  model.input_biases = model.output_bias = config.get<bool>("attention_bias", false);
  model.feed_forward_biases = config.get<bool>("mlp_bias", false);
}

void read_qwen2(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  read_llama_shapes(config, changes, std::nullopt, model);
  model.input_biases = true;
}

void read_qwen3(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  read_llama_shapes(config, changes, 128, model);
  model.input_biases = model.output_bias = config.get<bool>("attention_bias", false);
  model.head_norms = true;
}

std::optional<std::string> llama_parameter_name(std::string published, const Architecture& model) {
  if (published.ends_with(".rotary_emb.inv_freq")) return std::nullopt;  // Older files have it.
  if (model.tied && published == "lm_head.weight") return "model.embed_tokens.weight";
  return renumbered(std::move(published), "model.layers.", model.decoder);
}

constexpr ModelFamily llama_variant(const char* model_type, decltype(ModelFamily::read_config) read_config,
                                    const char* transformers_class, const ModelFamily* next) {
  return {.model_type = model_type,
          .read_config = read_config,
          .make_seq2seq = make_llama,
          .embedding = "model.embed_tokens",
          .parameter_name = llama_parameter_name,
          .transformers_class = transformers_class,
          .variant = next};
}

constexpr ModelFamily kQwen3Family = llama_variant("qwen3", read_qwen3, "Qwen3ForCausalLM", nullptr);
constexpr ModelFamily kQwen2Family = llama_variant("qwen2", read_qwen2, "Qwen2ForCausalLM", &kQwen3Family);

}  // namespace

const ModelFamily kLlamaFamily = llama_variant("llama", read_llama, "LlamaForCausalLM", &kQwen2Family);

}  // namespace kgtrain
