#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cluster/watchdog.h"
#include "launch/slurm_settings.h"
#include "monitor/job_monitor.h"
#include "trainer/loop_settings.h"
#include "trainer/stage.h"

namespace kgtrain {

using StageFactory = std::function<std::unique_ptr<Stage>(const std::string& task, const StageSetup& setup)>;

struct ConfiguredStage {
  std::string task;
  StageSetup setup;
  std::unique_ptr<Stage> stage;
};

// A whole configuration, checked. docs/runs.md lists the keys.
struct RunConfig {
  ConfigSection root;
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
};

// Reads no file but `file`, and is not collective. `make` is make_stage, outside tests.
RunConfig load_run_config(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                          const StageFactory& make);

}  // namespace kgtrain
