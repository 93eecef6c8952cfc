#include "inference/export/stage_export.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/files.h"
#include "base/log.h"
#include "base/staged_folder.h"
#include "inference/planning.h"
#include "kg_partition/corpus/corpus_file.h"
#include "kg_partition/embedding/vector_file.h"
#include "kg_partition/graph_file.h"
#include "kg_partition/grounding/grounding.h"
#include "models/stage_result.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/checkpoint/weights_copy.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWeightsFile = "weights.h5";

// The stage keeps its name, by which other stages' files refer to it. Returns the copy's folder.
fs::path copy_stage_file(const fs::path& stage, const char* file, const fs::path& folder) {
  fs::path target = folder / stage.filename();
  create_folder(target);
  std::error_code failure;
  fs::copy_file(stage / file, target / file, fs::copy_options::skip_existing, failure);
  if (failure) {
    throw Error({{target / file},
                 fmt::format("cannot copy {}: {}", (stage / file).string(), failure.message()),
                 "keep a run's stages together, and check the free space"});
  }
  File(target / file, File::Mode::kRead).sync();
  File(target, File::Mode::kRead).sync();
  return target;
}

// Points the manifest to the copies.
void copy_knowledge(StageManifest& manifest, const fs::path& folder) {
  if (fs::path& transe = manifest.transe_stage; !transe.empty()) {
    const TensorFileReader vectors(transe / kVectorFile);
    copy_stage_file(source_stage(vectors, transe, "graph_stage"), kGraphFile, folder);
    copy_stage_file(source_stage(vectors, transe, "ground_stage"), kGroundFile, folder);
    transe = copy_stage_file(transe, kVectorFile, folder);
  }
  if (fs::path& corpus = manifest.corpus_stage; !corpus.empty()) {
    copy_stage_file(CorpusShard::graph_folder(corpus), kGraphFile, folder);
    corpus = copy_stage_file(corpus, kCorpusFile, folder);
  }
}

void copy_chosen_weights(Group& alone, const fs::path& stage, const fs::path& folder) {
  create_folder(folder);
  copy_weights(alone, chosen_checkpoint(stage), folder / kWeightsFile);
  // A `context` stage tells generators apart by this file alone.
  const nlohmann::json result{{"checkpoint", kWeightsFile}, {"hash", hash_of_file(folder / kWeightsFile)}};
  replace_file(result_path(folder), result.dump(2) + "\n");
}

bool holds_files(const fs::path& folder) {
  const auto is_ours = [](const fs::directory_entry& entry) {
    return entry.path().filename().string().starts_with(".kgtrain-");
  };
  return !fs::is_directory(folder) || !std::ranges::all_of(fs::directory_iterator(folder), is_ours);
}

}  // namespace

void copy_stage_alone(Group& alone, const fs::path& stage, StageManifest manifest, const fs::path& folder) {
  copy_knowledge(manifest, folder / "knowledge");
  if (fs::path& planner = manifest.planner_stage; !planner.empty()) {
    const fs::path copy = folder / "planner";
    copy_chosen_weights(alone, planner, copy);
    create_folder(model_folder(copy));
    replace_file(planner_vocabulary_file(copy), read_file(planner_vocabulary_file(planner)));
    planner = copy;
  }
  write_stage_manifest(folder, manifest, read_architecture(model_folder(stage)), model_folder(stage));
  if (manifest.exported_weights.empty()) return copy_chosen_weights(alone, stage, folder);
  replace_file(result_path(folder), "{}\n");
}

void export_stage(Group& alone, const fs::path& stage, const fs::path& target) {
  if (fs::exists(target) && holds_files(target))
    throw InputError({{target}, "this exists already", "remove it, or export to another folder"});
  const StageManifest manifest = read_usable_manifest(stage);
  StagedFolder staged(target);
  copy_stage_alone(alone, stage, manifest, staged.path());
  staged.commit(model_folder(staged.path()).filename());
  log_info(fmt::format("wrote {} and its graph to {}", chosen_checkpoint(stage).string(), target.string()));
}

}  // namespace kgtrain
