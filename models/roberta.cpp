#include "models/roberta.h"

#include <fmt/format.h>

#include <array>
#include <numeric>

#include "base/json_input.h"
#include "models/weight_file.h"

namespace kgtrain {
namespace {

constexpr const char* kRemedy = "use a RoBERTa model, such as FacebookAI/roberta-large";

// Parts of BART's names, and RoBERTa's for them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kRenamings{{
    {"shared", "embeddings.word_embeddings"},
    {"encoder.embed_positions", "embeddings.position_embeddings"},
    {"encoder.layernorm_embedding", "embeddings.LayerNorm"},
    {"encoder.layers", "encoder.layer"},
    {"self_attn.q_proj", "attention.self.query"},
    {"self_attn.k_proj", "attention.self.key"},
    {"self_attn.v_proj", "attention.self.value"},
    {"self_attn.out_proj", "attention.output.dense"},
    {"self_attn_layer_norm", "attention.output.LayerNorm"},
    {"fc1", "intermediate.dense"},
    {"fc2", "output.dense"},
    {"final_layer_norm", "output.LayerNorm"},
}};

// A model with a head has its encoder under a prefix.
std::string find_tensor(const WeightFile& file, const std::string& name, std::int64_t width,
                        const Shape& shape = {}) {
  const std::string published = file.shapes().contains(name) ? name : "roberta." + name;
  const auto found = file.shapes().find(published);
  if (found == file.shapes().end() || found->second.empty() || found->second.back() != width ||
      !(shape.empty() || found->second == shape))
    throw InputError(
        {{file.path()},
         fmt::format("the tensor {} is missing, or of another shape than config.json says", name),
         kRemedy});
  return published;
}

void fill(const WeightFile& file, const Parameter& parameter, std::int64_t first, std::span<float> values) {
  if (parameter.name.starts_with("decoder.")) return std::fill(values.begin(), values.end(), 0.0F);
  std::string name = parameter.name;
  for (const auto& [ours, theirs] : kRenamings) {
    if (const std::size_t at = name.find(ours); at != std::string::npos)
      name.replace(at, ours.size(), theirs);
  }
  const std::int64_t width = parameter.shape.back();
  file.read(find_tensor(file, name, width, parameter.shape), first, values);
  if (!name.starts_with("embeddings.position_embeddings")) return;
  // Every token has the first type, so its vector joins each position's.
  std::vector<float> type(width);
  file.read(find_tensor(file, "embeddings.token_type_embeddings.weight", width), 0, type);
  for (std::int64_t i = 0; i < std::ssize(values); ++i) values[i] += type[(first + i) % width];
}

}  // namespace

Architecture read_roberta_architecture(const std::filesystem::path& folder,
                                       std::optional<std::int64_t> layers) {
  const std::filesystem::path file = folder / "config.json";
  const nlohmann::json config = read_json_object(file);
  const auto size = [&](const char* key) {
    const nlohmann::json value = config.value(key, nlohmann::json());
    if (!value.is_number_integer() || value < 1 || value > (1 << 24))
      throw InputError({{file}, fmt::format("'{}' is missing or out of range", key), kRemedy});
    return value.get<std::int64_t>();
  };
  if (config.value("model_type", nlohmann::json()) != "roberta" ||
      config.value("hidden_act", nlohmann::json("gelu")) != "gelu")
    throw InputError({{file}, "this is not a RoBERTa model", kRemedy});
  const std::int64_t published = size("num_hidden_layers");
  if (layers > published)
    throw InputError(
        {{file}, fmt::format("the model has {} layers, not {}", published, *layers), "ask for fewer"});
  Architecture model{.vocabulary = size("vocab_size"),
                     .width = size("hidden_size"),
                     .encoder = {.published_layers = std::vector<std::int64_t>(layers.value_or(published)),
                                 .heads = size("num_attention_heads"),
                                 .feed_forward_width = size("intermediate_size")},
                     .activation = Activation::kGelu,
                     .norm_epsilon = config.value("layer_norm_eps", 1e-12),
                     .positions = size("max_position_embeddings") - 2,
                     .start_token = 0,
                     .end_token = 2};
  std::iota(model.encoder.published_layers.begin(), model.encoder.published_layers.end(), 0);
  return model;
}

ParameterSource roberta_weights(const std::filesystem::path& folder) {
  return [file = std::make_shared<WeightFile>(folder)](const Parameter& parameter, std::int64_t first,
                                                       std::span<float> values) {
    fill(*file, parameter, first, values);
  };
}

}  // namespace kgtrain
