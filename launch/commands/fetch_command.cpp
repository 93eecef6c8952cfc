#include "launch/commands/fetch_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "base/error.h"
#include "base/log.h"
#include "hub/hub.h"
#include "pipeline/data/data_download.h"
#include "pipeline/shipped.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> missing_inputs(const RunConfig& config) {
  std::vector<fs::path> inputs = outside_inputs(config);
  std::erase_if(inputs, [](const fs::path& input) { return fs::exists(input); });
  return inputs;
}

void fetch_data(const RunConfig& config) {
  // Both levels point into arrays, so they keep the table's order.
  std::map<const DataSet*, std::map<const DataSource*, std::vector<OfficialFile>>> wanted;
  for (const fs::path& input : missing_inputs(config)) {
    for (const OfficialFile& file : official_files(config.data, input))
      wanted[file.set][file.source].push_back(file);
  }
  if (!wanted.empty() && config.data == shipped_folder() / "samples")
    config.root.reject("data", "downloads cannot go among the shipped samples",
                       "name a folder, as in data=data");
  // All of them first, so that the user can stop before any download.
  for (const auto& [set, sources] : wanted) log_info(fmt::format("{}; licence: {}", set->name, set->licence));
  for (const auto& [set, sources] : wanted) {
    for (const auto& [source, files] : sources) download_files(config.data, files);
  }
}

void fetch_models(const RunConfig& config) {
  std::map<std::string, bool> with_weights;
  for (const ConfiguredStage& stage : config.stages) {
    for (const ModelInput& model : stage.stage->inputs().models) {
      if (model.on_hub) with_weights[model.name] |= model.with_weights;
    }
  }
  for (const auto& [name, weights] : with_weights) {
    const fs::path folder = find_model(name, ModelFiles::kDescription);
    const std::string licence = model_licence(name);
    log_info(
        fmt::format("{}; licence: {}", name, licence.empty() ? "not known, see the model's page" : licence));
    if (weights) find_model(name, ModelFiles::kAll);
    log_info(fmt::format("{} is in {}", name, folder.string()));
  }
}

}  // namespace

void fetch_command(const FetchOptions& options, const StageFactory& make) {
  fetch_data(load_run_config(options.config, options.overrides, make));
  // Read the configuration again, as a run will see it now that the files are there.
  const RunConfig config = load_run_config(options.config, options.overrides, make);
  fetch_models(config);
  for (const std::string& note : config.notes) log_info(note);
  const std::vector<fs::path> missing = missing_inputs(config);
  if (!missing.empty()) {
    const std::vector<std::string> names(missing.begin(), missing.end());
    throw InputError({.cause = fmt::format("no source is known for {}", fmt::join(names, ", ")),
                      .remedy = "put the files there, or check `data` and the stages' paths"});
  }
  log_info(
      fmt::format("the data and models of {} are here, so it needs no network", options.config.string()));
}

}  // namespace kgtrain
