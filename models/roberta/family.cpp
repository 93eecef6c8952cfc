#include <numeric>

#include "hub/config_json.h"
#include "models/roberta/roberta.h"

namespace kgtrain {
namespace {

void read_roberta(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) {
  if (const auto activation = config.get<std::string>("hidden_act", "gelu"); activation != "gelu")
    config.reject(fmt::format("the activation '{}' is not supported", activation), "use a model with gelu");
  const std::int64_t published = config.size("num_hidden_layers");
  if (changes.encoder_layers > published)
    config.reject(fmt::format("the model has {} layers, not {}", published, *changes.encoder_layers),
                  "ask for fewer");
  model.width = config.size("hidden_size");
  model.encoder = {.published_layers = std::vector<std::int64_t>(changes.encoder_layers.value_or(published)),
                   .published_count = published,
                   .heads = config.size("num_attention_heads"),
                   .inner_width = model.width,
                   .feed_forward_width = config.size("intermediate_size")};
  std::iota(model.encoder.published_layers.begin(), model.encoder.published_layers.end(), 0);
  config.json()["num_hidden_layers"] = model.encoder.layers();
  if (model.width % model.encoder.heads != 0)
    config.reject("num_attention_heads does not divide hidden_size");
  model.activation = Activation::kGelu;
  model.norm_epsilon = config.fraction("layer_norm_eps", 1e-12);
  model.initial_scale = config.fraction("initializer_range", 0.02);
  model.dropout = config.fraction("hidden_dropout_prob", 0.1, changes.dropout);
  model.attention_dropout = config.fraction("attention_probs_dropout_prob", 0.1, changes.dropout);
  model.positions = config.size("max_position_embeddings") - Roberta::kPositionOffset;
  model.token_types = config.size("type_vocab_size", 2);
  model.start_token = 0;
  model.end_token = 2;
}

// A model that was saved without a head has no prefix.
std::optional<std::string> roberta_parameter_name(std::string published, const Architecture& /*model*/) {
  const bool bare = published.starts_with("embeddings.") || published.starts_with("encoder.") ||
                    published.starts_with("pooler.");
  return bare ? "roberta." + published : std::move(published);
}

}  // namespace

const ModelFamily kRobertaFamily{.model_type = "roberta",
                                 .read_config = read_roberta,
                                 .parameter_name = roberta_parameter_name,
                                 .allows_surplus_tensors = true};

}  // namespace kgtrain
