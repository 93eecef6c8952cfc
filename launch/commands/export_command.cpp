#include "launch/commands/export_command.h"

#include "inference/export/stage_export.h"
#include "kg_partition/embedding/vector_export.h"
#include "kg_partition/embedding/vector_file.h"
#include "models/stage_result.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {

void export_command(Group& world, const ExportOptions& options) {
  if (std::filesystem::exists(result_path(options.stage))) require_whole(options.stage);
  const auto refuse_adapter_flags = [&] {
    if (options.adapters.merged || !options.adapters.base.empty())
      throw InputError(
          {{options.stage}, "this stage's export is not for Transformers", "leave out --merged and --base"});
  };
  if (std::filesystem::exists(options.stage / kVectorFile)) {
    refuse_adapter_flags();
    return export_vectors(world, options.stage, options.output);
  }
  if (!std::filesystem::exists(model_folder(options.stage) / "config.json")) {
    throw InputError({{options.stage},
                      "this is not the folder of a complete `transe` stage, or of one that writes text",
                      "name one, such as runs/demo/transe or runs/demo/realizer"});
  }
  std::error_code ignored;
  if (std::filesystem::equivalent(options.output, model_folder(options.stage), ignored))
    throw InputError(
        {{options.output}, "the export would replace the stage's own files", "choose another --output"});
  const std::unique_ptr<Group> alone = world.split(world.rank());
  if (world.rank() != 0) return;
  if (read_architecture(model_folder(options.stage)).graph.any() ||
      !read_stage_manifest(options.stage).corpus_stage.empty()) {
    refuse_adapter_flags();
    return export_stage(*alone, options.stage, options.output);
  }
  export_model(*alone, options.stage, options.output, options.adapters);
}

}  // namespace kgtrain
