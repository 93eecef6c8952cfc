#include "inference/export/kg_bart_export.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/files.h"
#include "base/log.h"
#include "base/staged_folder.h"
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

// The stages keep their names, by which their files refer to each other. Returns the copy of `transe`.
fs::path copy_knowledge(const fs::path& transe, const fs::path& folder) {
  const TensorFileReader vectors(transe / kVectorFile);
  const auto copy = [&](const fs::path& stage, const char* file) {
    fs::path target = folder / stage.filename();
    create_folder(target);
    std::error_code failure;
    fs::copy_file(stage / file, target / file, failure);
    if (failure) {
      throw Error({{target / file},
                   fmt::format("cannot copy {}: {}", (stage / file).string(), failure.message()),
                   "keep a run's stages together, and check the free space"});
    }
    File(target / file, File::Mode::kRead).sync();
    File(target, File::Mode::kRead).sync();
    return target;
  };
  copy(source_stage(vectors, transe, "graph_stage"), kGraphFile);
  copy(source_stage(vectors, transe, "ground_stage"), kGroundFile);
  return copy(transe, kVectorFile);
}

bool holds_files(const fs::path& folder) {
  const auto is_ours = [](const fs::directory_entry& entry) {
    return entry.path().filename().string().starts_with(".kgtrain-");
  };
  return !fs::is_directory(folder) || !std::ranges::all_of(fs::directory_iterator(folder), is_ours);
}

}  // namespace

void export_kg_bart(Group& world, const fs::path& stage, const fs::path& target) {
  const std::unique_ptr<Group> alone = world.split(world.rank());
  if (world.rank() != 0) return;
  if (fs::exists(target) && holds_files(target))
    throw InputError({{target}, "this exists already", "remove it, or export to another folder"});
  StageManifest manifest = read_usable_manifest(stage);
  const fs::path checkpoint = chosen_checkpoint(stage);
  StagedFolder staged(target);
  const fs::path& folder = staged.path();
  manifest.transe_stage = copy_knowledge(manifest.transe_stage, folder / "knowledge");
  copy_weights(*alone, checkpoint, folder / kWeightsFile);
  // A `context` stage tells generators apart by this file alone.
  const nlohmann::json result{{"checkpoint", kWeightsFile}, {"hash", hash_of_file(folder / kWeightsFile)}};
  replace_file(result_path(folder), result.dump(2) + "\n");
  write_stage_manifest(folder, manifest, read_architecture(model_folder(stage)), model_folder(stage));
  staged.commit(model_folder(folder).filename());
  log_info(fmt::format("wrote {} and its graph to {}", checkpoint.string(), target.string()));
}

}  // namespace kgtrain
