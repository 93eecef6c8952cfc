#pragma once

#include <filesystem>

#include "models/architecture.h"
#include "text/triples/spelling.h"

namespace kgtrain {

// The frozen model that a stage's adapters were trained on. No checkpoint holds its weights.
struct BaseModel {
  LowRank lora;
  std::string name;        // A folder's absolute path, or NAME@COMMIT on the hub.
  std::string digest;      // Of its weights' files; empty for a base that is random.
  std::uint64_t seed = 0;  // Of whatever those files lack.

  bool is_pretrained() const { return !digest.empty(); }
};

// What generation needs of a stage besides a checkpoint. It is kept in STAGE/model, with config.json and the
// tokenizer's files.
struct StageManifest {
  enum class Input { kConcepts, kTriples };

  Input input = Input::kConcepts;
  bool with_neighbours = true;  // False after pretraining, which leaves their attention untrained.
  // Other stages' folders, or empty. They are stored as relative paths, so a run's folder can be moved.
  std::filesystem::path transe_stage;
  std::filesystem::path planner_stage;
  SpellingScheme spelling = SpellingScheme::kExact;
  std::optional<BaseModel> base;       // With LoRA.
  bool exact = false;                  // It was trained in that mode, and so generates in it.
  std::filesystem::path corpus_stage;  // Empty for a model that reads no edges.
  std::string edges;                   // Which it reads: the setting of that name.
  // Nine in ten training graphs have at most so many triples; 0 if that was not recorded.
  std::int64_t usual_triples = 0;
  std::filesystem::path
      exported_weights;  // The folder of Transformers' file, if that takes a checkpoint's place.
};

inline std::filesystem::path model_folder(const std::filesystem::path& stage) { return stage / "model"; }

// In an export for Transformers, what kgtrain needs besides is laid out as a stage, in this folder.
inline constexpr const char* kStageInExport = "kgtrain_stage";
// The stage of what the user names as a model: a stage's folder or an export.
std::filesystem::path stage_of_model(const std::filesystem::path& model);

void write_stage_manifest(const std::filesystem::path& stage, const StageManifest& manifest,
                          const Architecture& architecture, const std::filesystem::path& tokenizer_folder);

bool has_stage_manifest(const std::filesystem::path& stage);
StageManifest read_stage_manifest(const std::filesystem::path& stage);
Architecture read_stage_architecture(const std::filesystem::path& stage);

// For --base, if `name` is not empty: the base model is to be found there.
void relocate_base(StageManifest& manifest, const std::string& name);

}  // namespace kgtrain
