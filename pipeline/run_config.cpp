#include "pipeline/run_config.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/shell_word.h"
#include "pipeline/data/substitutes.h"
#include "pipeline/provenance.h"
#include "pipeline/shipped.h"

namespace kgtrain {
namespace {

std::filesystem::path read_folder(const ConfigSection& root, const std::string& key,
                                  const std::string& fallback) {
  std::string folder = root.text(key, fallback);
  if (folder.empty()) root.reject(key, "the path is empty", "name a folder");
  return folder;
}

LayoutSettings read_layout(const ConfigSection& root) {
  LayoutSettings layout;
  std::vector<std::string> modes{"auto"};
  modes.insert(modes.end(), kShardingNames.begin(), kShardingNames.end());
  const auto mode = std::ranges::find(modes, root.choice("sharding", modes));
  if (mode != modes.begin()) layout.sharding = static_cast<Sharding>(mode - modes.begin() - 1);

  const std::string group = root.text("shard_group", "all");
  if (group == "host") {
    layout.shard_group = -1;
  } else if (!group.empty() && group.find_first_not_of("0123456789") == std::string::npos) {
    layout.shard_group = static_cast<int>(root.integer("shard_group", 1, {.min = 1, .max = 1e6}));
  } else if (group != "all") {
    root.reject("shard_group", fmt::format("'{}' is not a choice", group),
                "use all, host or a number of ranks");
  }
  layout.exact = root.flag("exact", false);
  layout.memory_gib = root.number("memory_gib", layout.memory_gib, {.min = 0});
  return layout;
}

// It names a folder, and is a part of dotted keys and of --stop-at's argument.
bool is_stage_name(const std::string& name) {
  const auto allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  return !name.empty() && name.front() != '-' && std::ranges::all_of(name, allowed);
}

// A shipped configuration keeps its own samples, whatever the current folder has under that name.
bool means_shipped_samples(const std::filesystem::path& data, const std::filesystem::path& file,
                           const std::vector<std::string>& overrides) {
  const bool as_shipped = file.parent_path() == shipped_folder() / "configs" &&
                          std::ranges::count(overrides, "data=samples") == 0;
  return data == "samples" && (as_shipped || !std::filesystem::exists(data));
}

RunConfig read_run_config(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                          const StageFactory& make) {
  const ConfigSection root = ConfigSection::load(file, overrides);
  std::filesystem::path data = read_folder(root, "data", "samples");
  const bool shipped_samples = means_shipped_samples(data, file, overrides);
  if (shipped_samples) data = shipped_folder() / data;
  const std::filesystem::path output = read_folder(root, "output", "runs" / file.stem());
  const auto seed = static_cast<std::uint64_t>(root.integer("seed", 1, {.min = 0}));
  RunConfig config{.root = root,
                   .data = data,
                   .output = output,
                   .device = root.choice("device", {"auto", "cpu", "cuda"}),
                   .precision = root.choice("precision", {"auto", "bf16", "fp32"}),
                   .layout = read_layout(root),
                   .max_minutes = root.number("max_minutes", 0, {.min = 0}),
                   .loop = read_loop_settings(root),
                   .watchdog = read_watchdog_settings(root.section("monitor")),
                   .monitor = read_monitor_settings(root.section("monitor")),
                   .slurm = read_slurm_settings(root.section("slurm"))};

  if (shipped_samples) config.notes.push_back("the data are the samples in " + data.string());

  const std::int64_t pieces = root.integer("pieces", 8, {.min = 1, .max = 1e6});
  const ConfigSection stages = root.section("stages");
  std::vector<std::pair<std::string, std::string>> earlier;
  for (const std::string& name : stages.keys()) {
    if (!is_stage_name(name)) stages.reject(name, "this cannot name a stage", "use letters, digits, _ and -");
    const StageSetup setup{.name = name,
                           .config = stages.section(name),
                           .data = data,
                           .output = output,
                           .seed = seed,
                           .pieces = config.layout.exact ? pieces : 0,
                           .earlier = earlier};
    const std::string task = setup.config.text("task", name);
    config.stages.push_back({task, setup, make(task, setup)});
    earlier.emplace_back(name, task);
  }
  root.reject_unknown_keys();
  if (config.stages.empty())
    root.reject("stages", "there is no stage to run", "start from a file in configs/");
  return config;
}

}  // namespace

bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return folder_key(path).string().starts_with(folder_key(folder).string());
}

std::vector<std::filesystem::path> outside_inputs(const RunConfig& config) {
  std::vector<std::filesystem::path> all;
  for (const ConfiguredStage& stage : config.stages) {
    for (const std::filesystem::path& file : stage.stage->inputs().files) {
      const auto writes_it = [&](const ConfiguredStage& other) {
        return is_inside(file, other.setup.folder());
      };
      if (std::ranges::none_of(config.stages, writes_it) && std::ranges::count(all, file) == 0)
        all.push_back(file);
    }
  }
  return all;
}

RunConfig load_run_config(const std::filesystem::path& name, const std::vector<std::string>& overrides,
                          const StageFactory& make) {
  const std::filesystem::path file = find_config(name);
  RunConfig config = read_run_config(file, overrides, make);
  const Substitutes substitutes(config.data, outside_inputs(config));
  if (!substitutes.notes().empty()) {
    std::vector<std::string> settings = overrides;
    std::ranges::copy(substitutes.overrides(config.root), std::back_inserter(settings));
    config = read_run_config(file, settings, make);
    std::ranges::copy(substitutes.notes(), std::back_inserter(config.notes));
  }
  std::string command = "kgtrain fetch " + shell_word(name);
  for (const std::string& setting : overrides) command += " " + shell_word(setting);
  config.fetch_remedy = fmt::format("run `{}` on a machine with a network", command);
  return config;
}

}  // namespace kgtrain
