#include "pipeline/run_agenda.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "models/stage_result.h"
#include "pipeline/data/data_sets.h"
#include "pipeline/stage_models.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

std::size_t index_of(const RunConfig& config, const std::string& name, const char* flag) {
  const auto names =
      config.stages | std::views::transform([](const auto& stage) { return stage.setup.name; });
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  throw InputError({.cause = fmt::format("{}: there is no stage '{}'", flag, name),
                    .remedy = fmt::format("use one of {}", fmt::join(names, ", "))});
}

void read_stop_at(const RunConfig& config, const std::string& argument, RunScope& scope) {
  const std::size_t colon = argument.find(':');
  std::int64_t step = 0;
  const char* end = argument.data() + argument.size();
  if (colon == std::string::npos || std::from_chars(&argument[colon + 1], end, step).ptr != end || step < 1) {
    throw InputError({.cause = fmt::format("--stop-at: '{}' is not STAGE:STEP, with a step from 1", argument),
                      .remedy = "write it like pretrain:300"});
  }
  const std::size_t index = index_of(config, argument.substr(0, colon), "--stop-at");
  const StageSetup& setup = config.stages[index].setup;
  if (!config.stages[index].stage->step_traits()) {
    throw InputError({.cause = fmt::format("--stop-at: the stage '{}' does not train in steps", setup.name),
                      .remedy = "use --until"});
  }
  if (index >= scope.stages) return;  // --until ends the run before it.
  scope.stages = index + 1;
  scope.stop_at = step;
}

StepTraits traits_of(const ConfiguredStage& stage) {
  return stage.stage->step_traits().value_or(StepTraits{});
}

bool reads_from(const ConfiguredStage& stage, const fs::path& folder) {
  const auto inside = [&](const fs::path& input) { return !input.empty() && is_inside(input, folder); };
  const StageInputs inputs = stage.stage->inputs();
  return std::ranges::any_of(inputs.stages, inside) || std::ranges::any_of(inputs.files, inside) ||
         inside(traits_of(stage).init_from);
}

void require_start(const RunConfig& config, const RunScope& scope, std::size_t index) {
  const fs::path source = traits_of(config.stages[index]).init_from;
  const fs::path folder = config.stages[index].setup.folder();
  const bool begun = fs::exists(result_path(folder)) || !checkpoint_steps(folder).empty();
  if (source.empty() || (begun && !scope.redo[index])) return;
  const auto writes_it = [&](const ConfiguredStage& stage) {
    return is_inside(source, stage.setup.folder());
  };
  if (std::ranges::none_of(config.stages | std::views::take(index), writes_it)) chosen_checkpoint(source);
}

// Any other missing input is refused when it is hashed.
void require_fetched(const RunConfig& config, const ConfiguredStage& stage) {
  for (const fs::path& file : stage.stage->inputs().files) {
    if (fs::exists(file) || official_files(config.data, file).empty()) continue;
    throw InputError({{file},
                      fmt::format("the stage '{}' reads this, but it does not exist", stage.setup.name),
                      "check `data`, or " + config.fetch_remedy});
  }
}

bool is_written(const ConfigSection& section, const std::string& dotted_key) {
  const std::size_t dot = dotted_key.find('.');
  const std::string key = dotted_key.substr(0, dot);
  if (std::ranges::count(section.keys(), key) == 0) return false;
  return dot == std::string::npos || is_written(section.section(key), dotted_key.substr(dot + 1));
}

// A key that a later kgtrain has added, and that is left at its default, changes nothing.
void drop_new_defaults(const StageSetup& setup, const Provenance& before, Provenance& now) {
  std::erase_if(now.settings, [&](const auto& setting) {
    return setting.first != kExactSetting && !before.settings.contains(setting.first) &&
           !is_written(setup.config, setting.first);
  });
}

std::string joined(const std::vector<Difference>& found) {
  return fmt::to_string(fmt::join(found | std::views::transform(&Difference::text), ", "));
}

// Returns what has changed and is accepted.
std::vector<Difference> check_stage(const ConfiguredStage& stage, const Provenance& now) {
  const StageSetup& setup = stage.setup;
  const std::optional<Provenance> complete = provenance_of_result(setup.folder());
  const std::optional<Provenance> begun = complete ? complete : provenance_of_checkpoints(setup.folder());
  if (!begun) return {};
  if (complete) require_whole(setup.folder());
  std::vector<Difference> found = differences(*begun, now, traits_of(stage).schedule_keys);
  const bool resumable = std::ranges::all_of(found, &Difference::resumable);
  if (found.empty() || (resumable && !complete)) return found;

  std::string remedy =
      fmt::format("start it afresh with --redo {}, or keep it and set another `output`", setup.name);
  if (!complete || resumable) {
    remedy += fmt::format(" (stages.{}.init_from={} forks its weights)", setup.name, setup.folder().string());
  }
  if (resumable) remedy += ", or delete its result.json to train on from its last checkpoint";
  throw InputError(
      {{setup.folder()},
       fmt::format("{}, but {}", complete ? "the stage is complete" : "the stage has checkpoints",
                   joined(found)),
       remedy});
}

// Renamed first, so that a crash cannot leave half a stage.
void remove_stage(const StageSetup& setup) {
  const fs::path doomed = setup.output / kStageBeingRemoved;
  if (!fs::exists(setup.folder())) return;
  log_info(fmt::format("{}: removing {}, to redo it", setup.name, setup.folder().string()));
  rename_durably(setup.folder(), doomed);
  remove_path(doomed);
}

}  // namespace

RunScope read_scope(const RunConfig& config, const RunOptions& options) {
  const std::vector<ConfiguredStage>& stages = config.stages;
  RunScope scope{.stages = stages.size(), .redo = std::vector<bool>(stages.size())};
  if (!options.until.empty()) scope.stages = index_of(config, options.until, "--until") + 1;
  if (!options.stop_at.empty()) read_stop_at(config, options.stop_at, scope);
  for (const std::string& name : options.redo) {
    const std::size_t index = index_of(config, name, "--redo");
    if (index >= scope.stages) {
      throw InputError({.cause = fmt::format("--redo: the run ends before the stage '{}'", name),
                        .remedy = "change --until or --stop-at"});
    }
    scope.redo[index] = true;
  }
  for (std::size_t redone = 0; redone < stages.size(); ++redone) {
    for (std::size_t reader = 0; scope.redo[redone] && reader < stages.size(); ++reader) {
      if (!reads_from(stages[reader], stages[redone].setup.folder())) continue;
      if (reader <= redone) {
        throw InputError(
            {{stages[redone].setup.folder()},
             fmt::format("--redo would remove this, which '{}' starts from", stages[reader].setup.name),
             "set another `output`"});
      }
      scope.redo[reader] = true;
    }
  }
  return scope;
}

std::vector<Provenance> read_provenances(const RunConfig& config, const RunScope& scope) {
  std::vector<Provenance> provenances;
  std::map<fs::path, std::string> fingerprints;
  for (const ConfiguredStage& stage : config.stages | std::views::take(scope.stages)) {
    const std::size_t index = provenances.size();
    require_start(config, scope, index);
    require_fetched(config, stage);
    provenances.push_back(provenance_of(stage, fingerprints));
    const fs::path folder = stage.setup.folder();
    const bool complete = !scope.redo[index] && fs::exists(result_path(folder));
    std::optional<Provenance> begun;
    if (!scope.redo[index])
      begun = complete ? provenance_of_result(folder) : provenance_of_checkpoints(folder);
    if (begun) drop_new_defaults(stage.setup, *begun, provenances.back());
    settle_commits(stage, begun, complete, provenances.back());
    fingerprints[folder_key(folder)] = provenances.back().fingerprint();
  }
  return provenances;
}

void check_stages(const RunConfig& config, const RunScope& scope,
                  const std::vector<Provenance>& provenances) {
  std::vector<std::string> changes;
  for (std::size_t index = 0; index < scope.stages; ++index) {
    if (scope.redo[index]) continue;
    const StageSetup& setup = config.stages[index].setup;
    const std::vector<Difference> accepted = check_stage(config.stages[index], provenances[index]);
    if (!accepted.empty())
      changes.push_back(fmt::format("{}: since its checkpoint, {}", setup.name, joined(accepted)));
  }
  for (const std::string& change : changes) log_info(change);
}

void remove_stages_to_redo(const RunConfig& config, const RunScope& scope) {
  remove_path(config.output / kStageBeingRemoved);
  for (std::size_t index = config.stages.size(); index-- > 0;) {
    if (scope.redo[index]) remove_stage(config.stages[index].setup);
  }
}

}  // namespace kgtrain
