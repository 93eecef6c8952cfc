#include "models/architecture.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hub/config_json.h"
#include "models/family.h"

namespace kgtrain {
namespace {

const ModelFamily& find_family(const ConfigJson& config, ModelKind kind) {
  const auto type = config.get<std::string>("model_type");
  std::vector<std::string> supported;
  for (const ModelFamily* family : model_families()) {
    if ((family->make_seq2seq != nullptr) != (kind == ModelKind::kSeq2Seq)) continue;
    for (const ModelFamily* variant = family; variant != nullptr; variant = variant->variant) {
      if (type == variant->model_type) return *variant;
      supported.emplace_back(variant->model_type);
    }
  }
  config.reject(fmt::format("the model type '{}' is not supported {}", type,
                            kind == ModelKind::kSeq2Seq ? "for writing text" : "as an encoder"),
                fmt::format("use a model of type {}", fmt::join(supported, ", ")));
}

}  // namespace

Architecture read_architecture(const std::filesystem::path& model_folder, const ArchitectureChanges& changes,
                               ModelKind kind) {
  ConfigJson config(model_folder);
  Architecture model{.family = &find_family(config, kind), .lora = changes.lora};
  model.published_vocabulary = config.size("vocab_size");
  config.json()["vocab_size"] = model.vocabulary =
      std::max(model.published_vocabulary, changes.least_vocabulary);
  model.tied = config.get<bool>("tie_word_embeddings", true);
  model.family->read_config(config, changes, model);
  for (const std::int64_t token :
       {model.start_token.value_or(0), model.end_token, model.decoder_start_token}) {
    if (token < 0 || token >= model.vocabulary)
      config.reject(fmt::format("the special token {} is outside the vocabulary", token));
  }
  model.json = config.json().dump(2) + "\n";
  return model;
}

}  // namespace kgtrain
