#include "inference/export/model_export.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "base/files.h"
#include "base/log.h"
#include "base/staged_folder.h"
#include "inference/export/safetensors_writer.h"
#include "inference/export/stage_export.h"
#include "inference/generation_request.h"
#include "models/base_model.h"
#include "models/family.h"
#include "models/seq2seq.h"
#include "models/stage_result.h"
#include "models/sublayers.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kModelConfig = "config.json";
constexpr const char* kAdapterConfig = "adapter_config.json";

Tensor merged_weight(const Parameter& parameter, const ParameterSource& base, const LowRank& lora,
                     const TensorFileReader& checkpoint) {
  Tensor values = empty_tensor(parameter.shape, at::kFloat);
  base(parameter, 0, elements<float>(values));
  const std::string layer = "model/" + parameter.name.substr(0, parameter.name.rfind(".weight"));
  if (checkpoint.contains(layer + kLoraDown))
    values.addmm_(checkpoint.read(layer + kLoraUp), checkpoint.read(layer + kLoraDown), 1, lora.scale());
  return values;
}

// `base` gives the frozen weights of a model with adapters.
void write_model(const Seq2Seq& model, const TensorFileReader& checkpoint, const ParameterSource& base,
                 const fs::path& folder) {
  const Architecture& architecture = model.architecture();
  const ModelFamily& family = *architecture.family;
  std::vector<ExportedTensor> tensors;
  for (const Block& block : model.blocks()) {
    if (block.holds_adapters()) continue;
    for (const Parameter& parameter : block.parameters()) {
      tensors.push_back({family.tensor_prefix + parameter.name, parameter.shape, [&] {
                           return block.trainable() ? checkpoint.read("model/" + parameter.name)
                                                    : merged_weight(parameter, base,
                                                                    block.adapters()->low_rank(), checkpoint);
                         }});
    }
  }
  if (family.zero_output_bias != nullptr) {
    const Shape shape{1, architecture.vocabulary};
    tensors.push_back({family.zero_output_bias, shape, [shape] { return zero_tensor(shape, at::kFloat); }});
  }
  write_safetensors(tensors, folder / "model.safetensors");

  nlohmann::json config = nlohmann::json::parse(architecture.json);
  // These describe the model that training started from.
  for (const char* key : {"task_specific_params", "torch_dtype", "dtype"}) config.erase(key);
  config["architectures"] = {family.transformers_class};
  replace_file(folder / kModelConfig, config.dump(2) + "\n");
}

void write_adapters(const Seq2Seq& model, const TensorFileReader& checkpoint, const BaseModel& base,
                    const fs::path& folder) {
  std::vector<ExportedTensor> tensors;
  std::set<std::string> modules;
  for (const Parameter& parameter : model.blocks().front().parameters()) {
    tensors.push_back(
        {fmt::format("base_model.model.{}{}", model.architecture().family->tensor_prefix, parameter.name),
         parameter.shape, [&] { return checkpoint.read("model/" + parameter.name); }});
    const std::string layer = parameter.name.substr(0, parameter.name.rfind(".lora_"));
    modules.insert(layer.substr(layer.rfind('.') + 1));
  }
  write_safetensors(tensors, folder / "adapter_model.safetensors");

  const std::size_t at = fs::is_directory(base.name) ? std::string::npos : base.name.find('@');
  nlohmann::json config{{"peft_type", "LORA"},
                        {"task_type", model.architecture().is_decoder_only() ? "CAUSAL_LM" : "SEQ_2_SEQ_LM"},
                        {"base_model_name_or_path", base.name.substr(0, at)},
                        {"r", base.lora.rank},
                        {"lora_alpha", base.lora.alpha},
                        {"target_modules", modules}};
  if (at != std::string::npos) config["revision"] = base.name.substr(at + 1);
  replace_file(folder / kAdapterConfig, config.dump(2) + "\n");
}

nlohmann::json generation_settings(const Architecture& architecture, StageManifest::Input input) {
  const SearchSettings search = usual_search(input, architecture.is_decoder_only());
  nlohmann::json settings{{"num_beams", search.beams},
                          {"length_penalty", search.length_penalty},
                          {"no_repeat_ngram_size", search.no_repeat_ngram},
                          {"max_new_tokens", search.max_tokens},
                          {"early_stopping", true},
                          {"eos_token_id", architecture.end_token},
                          {"pad_token_id", architecture.end_token}};
  if (architecture.is_decoder_only()) return settings;
  settings["decoder_start_token_id"] = architecture.decoder_start_token;
  settings["pad_token_id"] =
      nlohmann::json::parse(architecture.json)
          .value("pad_token_id", nlohmann::json(architecture.family->default_pad_token));
  if (architecture.start_token) settings["forced_bos_token_id"] = *architecture.start_token;
  return settings;
}

}  // namespace

void export_model(Group& alone, const fs::path& stage, const fs::path& target,
                  const AdapterExport& adapters) {
  StageManifest manifest = read_usable_manifest(stage);
  relocate_base(manifest, adapters.base);
  const std::optional<BaseModel>& base = manifest.base;
  if (adapters.merged && !base)
    throw InputError({{stage}, "this stage has no adapters", "leave out --merged"});
  const std::unique_ptr<Seq2Seq> model = make_seq2seq(read_stage_architecture(stage));
  const fs::path base_folder = base ? find_base(*base) : fs::path();
  const bool as_adapters = base && !adapters.merged;
  if (as_adapters && !is_whole_base(*base, base_folder, model->architecture())) {
    throw InputError(
        {{stage},
         "these adapters fit no published model: their base is random, or has fewer layers or more tokens",
         "export it with --merged"});
  }
  if (const fs::path other = target / (as_adapters ? kModelConfig : kAdapterConfig); fs::exists(other))
    throw InputError({{other}, "Transformers would load this with the export", "choose another --output"});

  const TensorFileReader checkpoint(chosen_checkpoint(stage));
  StagedFolder staged(target);
  const fs::path& folder = staged.path();
  for (const fs::path& file : tokenizer_files(model_folder(stage)))
    replace_file(folder / file.filename(), read_file(file));
  replace_file(folder / "generation_config.json",
               generation_settings(model->architecture(), manifest.input).dump(2) + "\n");
  if (as_adapters) {
    write_adapters(*model, checkpoint, *base, folder);
  } else {
    write_model(*model, checkpoint, base ? base_weights(*base, base_folder, *model) : ParameterSource(),
                folder);
  }
  StageManifest exported = manifest;
  if (!as_adapters) {
    exported.base.reset();
    exported.exported_weights = folder;
  }
  copy_stage_alone(alone, stage, exported, folder / kStageInExport);
  staged.commit(as_adapters ? kAdapterConfig : kModelConfig);
  for (const fs::path& file : other_tokenizer_files(target, model_folder(stage)))
    log_warning(file.string() + " is not part of this model's tokenizer, but may be read as such; remove it");
  log_info(fmt::format("wrote {} to {}", chosen_checkpoint(stage).string(), target.string()));
}

}  // namespace kgtrain
