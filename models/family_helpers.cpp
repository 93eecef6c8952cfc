#include "models/family_helpers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace kgtrain {

std::vector<std::int64_t> kept_layers(ConfigJson& config, const std::string& key, std::int64_t published,
                                      std::optional<std::int64_t> change, std::string_view stack) {
  const std::int64_t count = change.value_or(published);
  if (count > published)
    config.reject(fmt::format("{} layers were asked for, but '{}' is {}", count, key, published),
                  fmt::format("lower {}_layers", stack));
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

std::optional<std::string> renumbered(std::string published, const std::string& prefix,
                                      const StackShape& stack) {
  if (!published.starts_with(prefix)) return published;
  std::int64_t index = -1;
  const std::string_view rest(
      std::from_chars(published.data() + prefix.size(), published.data() + published.size(), index).ptr);
  if (index < 0 || index >= stack.published_count) return published;
  const auto kept = std::ranges::find(stack.published_layers, index);
  if (kept == stack.published_layers.end()) return std::nullopt;
  return fmt::format("{}{}{}", prefix, kept - stack.published_layers.begin(), rest);
}

std::optional<std::string> seq2seq_parameter_name(std::string published, std::string_view layers,
                                                  const Architecture& model) {
  constexpr std::string_view kWrapper = "model.";
  if (published.starts_with(kWrapper)) published.erase(0, kWrapper.size());
  if (published == "encoder.embed_tokens.weight" || published == "decoder.embed_tokens.weight" ||
      (model.tied && published == "lm_head.weight")) {
    return "shared.weight";
  }
  const bool in_encoder = published.starts_with("encoder.");
  const std::string prefix = fmt::format("{}.{}.", in_encoder ? "encoder" : "decoder", layers);
  return renumbered(std::move(published), prefix, in_encoder ? model.encoder : model.decoder);
}

}  // namespace kgtrain
