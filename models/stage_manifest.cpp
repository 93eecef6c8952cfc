#include "models/stage_manifest.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "text/tokenizers/tokenizer.h"

namespace kgtrain {
namespace {

// A manifest has the lowest version that can describe it, so that an older kgtrain refuses only a model that
// it would misread.
constexpr int kLossyVersion = 1;
constexpr int kExactSpellingVersion = 2;
constexpr int kEdgesVersion = 3;

int version_of(const StageManifest& manifest) {
  if (!manifest.corpus_stage.empty()) return kEdgesVersion;
  return manifest.spelling == SpellingScheme::kLossy ? kLossyVersion : kExactSpellingVersion;
}

std::filesystem::path manifest_file(const std::filesystem::path& stage) {
  return model_folder(stage) / "kgtrain.json";
}

std::optional<BaseModel> read_base(const nlohmann::json& manifest) {
  if (!manifest.contains("base")) return std::nullopt;
  const nlohmann::json& base = manifest["base"];
  const nlohmann::json& lora = manifest.at("lora");
  return BaseModel{{lora.at("rank"), lora.at("alpha")}, base.at("model"), base.at("digest"), base.at("seed")};
}

}  // namespace

std::filesystem::path stage_of_model(const std::filesystem::path& model) {
  if (has_stage_manifest(model)) return model;
  if (has_stage_manifest(model / kStageInExport)) return model / kStageInExport;
  if (!std::filesystem::exists(model / "generation_config.json")) return model;
  throw InputError({{model},
                    "this is a model for Transformers, without kgtrain's record of how it reads its inputs",
                    "give the stage that trained it, or export that stage again"});
}

void write_stage_manifest(const std::filesystem::path& stage, const StageManifest& manifest,
                          const Architecture& architecture, const std::filesystem::path& tokenizer_folder) {
  const std::filesystem::path folder = model_folder(stage);
  create_folder(folder);
  replace_file(folder / "config.json", architecture.json);
  // An attempt that reached no checkpoint may have had another model.
  for (const std::filesystem::path& file : other_tokenizer_files(folder, tokenizer_folder)) remove_path(file);
  for (const std::filesystem::path& file : tokenizer_files(tokenizer_folder))
    replace_file(folder / file.filename(), read_file(file));
  nlohmann::json json{{"format_version", version_of(manifest)},
                      {"input", manifest.input == StageManifest::Input::kConcepts ? "concepts" : "triples"}};
  if (!manifest.transe_stage.empty()) {
    json["transe"] = manifest.transe_stage.lexically_relative(stage).string();
    json["neighbours"] = manifest.with_neighbours;
  }
  if (!manifest.corpus_stage.empty()) {
    json["corpus"] = manifest.corpus_stage.lexically_relative(stage).string();
    json["edges"] = manifest.edges;
  }
  if (!manifest.planner_stage.empty())
    json["planner"] = manifest.planner_stage.lexically_relative(stage).string();
  if (const std::optional<BaseModel>& base = manifest.base) {
    json["lora"] = {{"rank", base->lora.rank}, {"alpha", base->lora.alpha}};
    json["base"] = {{"model", base->name}, {"digest", base->digest}, {"seed", base->seed}};
  }
  if (manifest.exact) json["exact"] = true;
  if (manifest.usual_triples > 0) json["usual_triples"] = manifest.usual_triples;
  if (!manifest.exported_weights.empty())
    json["weights"] = manifest.exported_weights.lexically_relative(stage).string();
  replace_file(manifest_file(stage), json.dump(2) + "\n");
}

bool has_stage_manifest(const std::filesystem::path& stage) {
  return std::filesystem::exists(manifest_file(stage));
}

StageManifest read_stage_manifest(const std::filesystem::path& stage) {
  const std::filesystem::path file = manifest_file(stage);
  if (!std::filesystem::exists(file)) {
    throw InputError(
        {{stage},
         "this is not the folder of a stage that writes text",
         "give the folder of a pretrain, finetune or realizer stage, such as runs/demo/realizer"});
  }
  try {
    const nlohmann::json json = nlohmann::json::parse(read_file(file));
    if (json.at("format_version").get<int>() > kEdgesVersion) {
      throw InputError({{file}, "a newer kgtrain wrote this", "upgrade kgtrain"});
    }
    const auto folder = [&](const char* key) {
      return json.contains(key) ? stage / json[key].get<std::string>() : std::filesystem::path();
    };
    return {json.at("input") == "concepts" ? StageManifest::Input::kConcepts : StageManifest::Input::kTriples,
            json.value("neighbours", true),
            folder("transe"),
            folder("planner"),
            json["format_version"] == kLossyVersion ? SpellingScheme::kLossy : SpellingScheme::kExact,
            read_base(json),
            json.value("exact", false),
            folder("corpus"),
            json.value("edges", ""),
            json.value("usual_triples", 0),
            folder("weights")};
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        {{file}, std::string("the file is damaged: ") + error.what(), "restore it from a copy of the run"});
  }
}

Architecture read_stage_architecture(const std::filesystem::path& stage) {
  const std::optional<BaseModel> base = read_stage_manifest(stage).base;
  return read_architecture(model_folder(stage), {.lora = base ? std::optional(base->lora) : std::nullopt});
}

void relocate_base(StageManifest& manifest, const std::string& name) {
  if (name.empty()) return;
  if (!manifest.base || !manifest.base->is_pretrained())
    throw InputError(
        {.cause = "this stage has no adapters for a published model", .remedy = "leave out --base"});
  manifest.base->name = name;
}

}  // namespace kgtrain
