#include "inference/export/model_export.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "base/staged_folder.h"
#include "inference/generation_request.h"
#include "models/family.h"
#include "models/seq2seq.h"
#include "models/stage_result.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

void append(File& file, const void* bytes, std::size_t count) {
  file.write_at(file.size(), {static_cast<const std::byte*>(bytes), count});
}

// One tensor at a time, so that the model need not fit in memory.
void write_safetensors(const Seq2Seq& model, const TensorFileReader& checkpoint, const fs::path& path) {
  const ModelFamily& family = *model.architecture().family;
  nlohmann::json header{{"__metadata__", {{"format", "pt"}}}};
  std::vector<std::string> names;
  std::int64_t end = 0;
  for (const Block& block : model.blocks()) {
    for (const Parameter& parameter : block.parameters()) {
      const std::int64_t begin = std::exchange(end, end + parameter.size() * std::int64_t{sizeof(float)});
      header[family.tensor_prefix + parameter.name] = {
          {"dtype", "F32"}, {"shape", parameter.shape}, {"data_offsets", {begin, end}}};
      names.push_back("model/" + parameter.name);
    }
  }
  if (family.zero_output_bias != nullptr) {
    const std::int64_t vocabulary = model.architecture().vocabulary;
    header[family.zero_output_bias] = {
        {"dtype", "F32"}, {"shape", {1, vocabulary}}, {"data_offsets", {end, end + vocabulary * 4}}};
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t length = text.size();
  File file(path, File::Mode::kCreate);
  append(file, &length, sizeof(length));
  append(file, text.data(), text.size());
  const auto append_tensor = [&](const Tensor& values) { append(file, values.data_ptr(), values.nbytes()); };
  for (const std::string& name : names) append_tensor(checkpoint.read(name));
  if (family.zero_output_bias != nullptr)
    append_tensor(zero_tensor({model.architecture().vocabulary}, at::kFloat));
  file.sync();
}

nlohmann::json generation_settings(const Architecture& architecture, const nlohmann::json& config,
                                   const SearchSettings& search) {
  nlohmann::json settings{
      {"num_beams", search.beams},
      {"length_penalty", search.length_penalty},
      {"no_repeat_ngram_size", search.no_repeat_ngram},
      {"max_new_tokens", search.max_tokens},
      {"early_stopping", true},
      {"decoder_start_token_id", architecture.decoder_start_token},
      {"eos_token_id", architecture.end_token},
      {"pad_token_id", config.value("pad_token_id", nlohmann::json(architecture.family->default_pad_token))}};
  if (architecture.start_token) settings["forced_bos_token_id"] = *architecture.start_token;
  return settings;
}

}  // namespace

void export_model(const fs::path& stage, const fs::path& target) {
  const StageManifest manifest = read_usable_manifest(stage);
  const Architecture architecture = read_architecture(model_folder(stage));
  const TensorFileReader checkpoint(chosen_checkpoint(stage));
  StagedFolder staged(target);
  const fs::path& folder = staged.path();
  for (const fs::path& file : tokenizer_files(model_folder(stage)))
    replace_file(folder / file.filename(), read_file(file));
  nlohmann::json config = nlohmann::json::parse(architecture.json);
  // These describe the model that training started from.
  for (const char* key : {"task_specific_params", "torch_dtype", "dtype"}) config.erase(key);
  config["architectures"] = {architecture.family->transformers_class};
  replace_file(folder / "config.json", config.dump(2) + "\n");
  replace_file(folder / "generation_config.json",
               generation_settings(architecture, config, usual_search(manifest.input)).dump(2) + "\n");
  write_safetensors(*make_seq2seq(architecture), checkpoint, folder / "model.safetensors");
  staged.commit("config.json");
  for (const fs::path& file : other_tokenizer_files(target, model_folder(stage)))
    log_warning(file.string() + " is not part of this model's tokenizer, but may be read as such; remove it");
  log_info(fmt::format("wrote {} to {}", chosen_checkpoint(stage).string(), target.string()));
}

}  // namespace kgtrain
