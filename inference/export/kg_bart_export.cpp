#include "inference/export/kg_bart_export.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "kg_partition/embedding/vector_file.h"
#include "kg_partition/graph_file.h"
#include "kg_partition/grounding/grounding.h"
#include "models/stage_manifest.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/row_table.h"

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
    return target;
  };
  copy(source_stage(vectors, transe, "graph_stage"), kGraphFile);
  copy(source_stage(vectors, transe, "ground_stage"), kGroundFile);
  return copy(transe, kVectorFile);
}

void copy_weights(Group& alone, const fs::path& checkpoint, const fs::path& file) {
  const TensorFileReader source(checkpoint);
  std::vector<LogicalTensor> weights;
  for (const std::string& name : source.names()) {
    if (name.starts_with("model/")) weights.push_back(logical_replica(name, source.read(name), alone));
  }
  write_tensor_file(alone, file, weights, source.attributes());
}

}  // namespace

void export_kg_bart(Group& world, const fs::path& stage, const fs::path& folder) {
  const std::unique_ptr<Group> alone = world.split(world.rank());
  if (world.rank() != 0) return;
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError({{folder}, "this exists already", "remove it, or export to another folder"});
  StageManifest manifest = read_stage_manifest(stage);
  const fs::path checkpoint = chosen_checkpoint(stage);
  manifest.transe_stage = copy_knowledge(manifest.transe_stage, folder / "knowledge");
  copy_weights(*alone, checkpoint, folder / kWeightsFile);
  // A `context` stage tells generators apart by this file alone.
  const nlohmann::json result{{"checkpoint", kWeightsFile}, {"hash", hash_of_file(folder / kWeightsFile)}};
  replace_file(result_path(folder), result.dump(2) + "\n");
  // Last, so that an export that was cut short is not taken for a model.
  write_stage_manifest(folder, manifest, read_architecture(model_folder(stage)), model_folder(stage));
  log_info(fmt::format("wrote {} and its graph to {}", checkpoint.string(), folder.string()));
}

}  // namespace kgtrain
