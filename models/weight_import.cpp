#include "models/weight_import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <map>

#include "base/error.h"
#include "hub/weights/weight_file.h"

namespace kgtrain {
namespace {

constexpr std::string_view kEmbedding = "shared.weight";

// Published tensors that no model reads.
constexpr std::array<std::string_view, 3> kLeftovers{
    "decoder.block.0.layer.1.EncDecAttention.relative_attention_bias.weight",  // T5
    "encoder.version",                                                         // BART, from fairseq
    "decoder.version",
};

// The parameter that a published tensor fills, or nothing if the tensor is rightly unused.
std::optional<std::string> parameter_name(std::string name, const Architecture& model) {
  if (name.starts_with("model.")) name.erase(0, 6);
  if (std::ranges::find(kLeftovers, name) != kLeftovers.end()) return std::nullopt;
  if (name == "encoder.embed_tokens.weight" || name == "decoder.embed_tokens.weight" ||
      (model.tied && name == "lm_head.weight")) {
    return std::string(kEmbedding);
  }
  for (const std::string_view prefix :
       {"encoder.layers.", "decoder.layers.", "encoder.block.", "decoder.block."}) {
    if (!name.starts_with(prefix)) continue;
    const bool in_encoder = prefix.starts_with("encoder");
    const StackShape& stack = in_encoder ? model.encoder : model.decoder;
    std::int64_t published = -1;
    const std::string_view rest(
        std::from_chars(name.data() + prefix.size(), name.data() + name.size(), published).ptr);
    if (published < 0 || published >= stack.published_count) return name;
    const std::int64_t layer =
        std::ranges::find(stack.published_layers, published) - stack.published_layers.begin();
    const bool replaced = in_encoder && model.graph.encoder && !model.graph.graft &&
                          layer >= stack.first_graph_layer() && rest.starts_with(".self_attn");
    if (layer == stack.layers() || replaced) return std::nullopt;
    return fmt::format("{}{}{}", prefix, layer, rest);
  }
  return name;
}

class Importer {
 public:
  Importer(const Seq2Seq& model, const std::filesystem::path& folder, RandomKey seed)
      : file_(folder), seed_(seed) {
    std::map<std::string, const Parameter*> wanted;
    for (const Block& block : model.blocks()) {
      for (const Parameter& parameter : block.parameters()) {
        if (!parameter.added) wanted[parameter.name] = &parameter;
      }
    }
    for (const auto& [published, shape] : file_.shapes()) {
      if (published == "final_logits_bias") {
        require_zero(published);
      } else if (const auto name = parameter_name(published, model.architecture())) {
        if (!wanted.contains(*name))
          reject(fmt::format("the model has no place for the tensor {}", published));
        accept(published, *wanted[*name], model.architecture());
      }
    }
    for (const auto& [name, parameter] : wanted) {
      if (!sources_.contains(name)) reject(fmt::format("the tensor {} is missing", name));
    }
  }

  void fill(const Parameter& parameter, std::int64_t first, std::span<float> values) const {
    std::int64_t count = 0;
    if (!parameter.added) {
      const std::string& published = sources_.at(parameter.name);
      count = std::clamp<std::int64_t>(size_of(published) - first, 0, std::ssize(values));
      if (count > 0) file_.read(published, first, values.first(count));
    }
    parameter.initialise(seed_, first + count, values.subspan(count));
  }

 private:
  [[noreturn]] void reject(const std::string& cause) const {
    throw InputError(
        {{file_.path()}, cause, "check that config.json and the weights are of one BART or T5 model"});
  }

  std::int64_t size_of(const std::string& published) const {
    return Parameter{.shape = file_.shapes().at(published)}.size();
  }

  std::vector<float> first_values(const std::string& published, std::int64_t most) const {
    std::vector<float> values(std::min(most, size_of(published)));
    file_.read(published, 0, values);
    return values;
  }

  // BART's output bias is a constant in Transformers, and zero in every model that it trained.
  void require_zero(const std::string& published) const {
    if (std::ranges::any_of(first_values(published, size_of(published)),
                            [](float value) { return value != 0; })) {
      reject(fmt::format("{} is not zero, and the model has no output bias", published));
    }
  }

  void accept(const std::string& published, const Parameter& parameter, const Architecture& model) {
    Shape expected = parameter.shape;
    if (parameter.name == kEmbedding || parameter.name == "lm_head.weight")
      expected.front() = model.published_vocabulary;
    if (file_.shapes().at(published) != expected) {
      reject(fmt::format("{} has the shape {}, not {}", published, file_.shapes().at(published), expected));
    }
    // A sample tells copies of a tied matrix from different matrices.
    constexpr std::int64_t kSample = 1 << 16;
    const auto [source, is_first] = sources_.emplace(parameter.name, published);
    if (!is_first && first_values(published, kSample) != first_values(source->second, kSample)) {
      reject(fmt::format("{} and {} differ, but the model ties them", published, source->second));
    }
  }

  WeightFile file_;
  RandomKey seed_;
  std::map<std::string, std::string> sources_;  // From a parameter's name to the published one.
};

}  // namespace

ParameterSource random_weights(RandomKey seed) {
  return [seed](const Parameter& parameter, std::int64_t first, std::span<float> values) {
    parameter.initialise(seed, first, values);
  };
}

ParameterSource published_weights(const Seq2Seq& model, const std::filesystem::path& folder, RandomKey seed) {
  return std::bind_front(&Importer::fill, std::make_shared<Importer>(model, folder, seed));
}

}  // namespace kgtrain
