#include "pipeline/stage_models.h"

#include <fmt/format.h>

#include "hub/weights/weight_file.h"
#include "models/architecture.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

std::string at_commit(const std::string& name, const std::string& commit) {
  return fmt::format("{}@{}", name.substr(0, name.find('@')), commit);
}

}  // namespace

void require_models(const RunConfig& config, const RunScope& scope, Downloads downloads) {
  for (std::size_t index = 0; index < scope.stages; ++index) {
    const auto& [task, setup, stage] = config.stages[index];
    if (!scope.redo[index] && std::filesystem::exists(result_path(setup.folder()))) continue;
    const StepTraits traits = stage->step_traits().value_or(StepTraits{});
    const bool begun = !scope.redo[index] && !checkpoint_steps(setup.folder()).empty();
    const bool reads_weights =
        traits.has_frozen_weights || !(begun || traits.starts_from_stage || !traits.init_from.empty());
    for (const ModelInput& model : stage->inputs().models) {
      // First, so that an unsupported model is refused by its type, not for a file that it lacks.
      read_architecture(find_model(model.name, ModelFiles::kConfig, downloads), {}, model.kind);
      find_model(model.name, ModelFiles::kDescription, downloads);
      if (!model.with_weights || !reads_weights) continue;
      const WeightFile opened(find_model(model.name, ModelFiles::kAll, downloads));
    }
  }
}

void settle_commits(const ConfiguredStage& stage, const std::optional<Provenance>& begun, bool complete,
                    Provenance& now) {
  for (const ModelInput& model : stage.stage->inputs().models) {
    if (!model.on_hub) continue;
    std::string name = model.name;
    for (const auto& [earlier_name, commit] : begun ? begun->commits : decltype(now.commits)()) {
      if (model.name == at_commit(earlier_name, commit)) name = earlier_name;
    }
    for (auto& [key, value] : now.settings) {
      if (value == model.name) value = name;
    }
    if (complete) continue;  // It needs the model no more.
    const std::string commit = now.commits[name] = model_commit(model.name);
    if (!begun || !begun->commits.contains(name) || begun->commits.at(name) == commit) continue;
    throw InputError(
        {{stage.setup.folder()},
         fmt::format("the stage was begun with {} at commit {}, but the cache now has it at {}", name,
                     begun->commits.at(name), commit),
         fmt::format("continue with stages.{}.model={}, or start it afresh with --redo {}", stage.setup.name,
                     at_commit(name, begun->commits.at(name)), stage.setup.name)});
  }
}

}  // namespace kgtrain
