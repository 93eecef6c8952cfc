#pragma once

#include <filesystem>

#include "models/architecture.h"
#include "text/triples/spelling.h"

namespace kgtrain {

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
};

inline std::filesystem::path model_folder(const std::filesystem::path& stage) { return stage / "model"; }

void write_stage_manifest(const std::filesystem::path& stage, const StageManifest& manifest,
                          const Architecture& architecture, const std::filesystem::path& tokenizer_folder);

bool has_stage_manifest(const std::filesystem::path& stage);
StageManifest read_stage_manifest(const std::filesystem::path& stage);

}  // namespace kgtrain
