#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cluster/watchdog/watchdog.h"
#include "monitor/job_monitor.h"
#include "pipeline/slurm_settings.h"
#include "trainer/loop/loop_settings.h"
#include "trainer/stage.h"

namespace kgtrain {

using StageFactory = std::function<std::unique_ptr<Stage>(const std::string& task, const StageSetup& setup)>;

struct ConfiguredStage {
  std::string task;
  StageSetup setup;
  std::unique_ptr<Stage> stage;
};

// A whole configuration, checked. docs/configuration.md lists the keys.
struct RunConfig {
  ConfigSection root;
  std::filesystem::path data;
  std::filesystem::path output;
  std::string device;
  std::string precision;
  LayoutSettings layout;
  double max_minutes = 0;  // 0 for no limit.
  LoopSettings loop;
  WatchdogSettings watchdog;
  MonitorSettings monitor;
  SlurmSettings slurm;
  std::vector<ConfiguredStage> stages;  // In the order that they run.
  std::vector<std::string> notes;       // For the log: which inputs are not where the configuration says.
  std::string fetch_remedy;             // For an error about an input that `kgtrain fetch` can get.
};

// Whether `path` is `folder` or lies below it. Neither need exist.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

// The files and folders that the stages read, less those that the run itself writes.
std::vector<std::filesystem::path> outside_inputs(const RunConfig& config);

// `name` is a file or a shipped configuration. Reads no other file, and is not collective. `make` is
// make_stage, outside tests.
RunConfig load_run_config(const std::filesystem::path& name, const std::vector<std::string>& overrides,
                          const StageFactory& make);

}  // namespace kgtrain
