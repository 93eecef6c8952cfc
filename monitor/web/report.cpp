#include "monitor/web/report.h"

#include <set>

#include "base/config/config.h"
#include "base/io/json_input.h"
#include "cluster/activity.h"
#include "monitor/curves.h"
#include "monitor/web/pages.h"
#include "monitor/web/run_status.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostPoints = 1000;

// The mean seconds of a step in each kind of activity. A line stands for the steps since the one before.
JsonLine mean_time_split(const std::vector<JsonLine>& lines) {
  JsonLine split = JsonLine::object();
  if (lines.empty()) return split;
  for (const std::string part : Activity::kKindNames) {
    double seconds = 0;
    double step = 0;
    for (const JsonLine& line : lines) {
      const double before = std::exchange(step, line.value("step", 0.0));
      seconds += line.value(part + "_seconds", 0.0) * (step - before);
    }
    split[part] = seconds / step;
  }
  return split;
}

// The counts and scores of a complete stage.
JsonLine numbers_of_result(const fs::path& folder) {
  JsonLine numbers = JsonLine::object();
  if (!fs::exists(result_path(folder))) return numbers;
  const nlohmann::json result = read_json_object(result_path(folder));
  for (const auto& [name, value] : result.items()) {
    if (value.is_number()) numbers[name] = value;
  }
  return numbers;
}

// Of a stage that need not be complete.
std::string task_of(const fs::path& output, const std::string& stage) {
  const fs::path config = output / "config.yaml";
  if (!fs::exists(config)) return stage;
  return ConfigSection::load(config).section("stages").section(stage).text("task", stage);
}

JsonLine describe_run(const fs::path& output) {
  JsonLine run = read_run_status(output);
  run["given"] = output.string();
  for (JsonLine& stage : run["stages"]) {
    const fs::path folder = output / stage.value("name", "");
    const std::vector<JsonLine> lines = read_json_lines(folder / kMetricsFile);
    Curves curves(kMostPoints);
    for (const JsonLine& line : lines) curves.add(line);
    stage["task"] = task_of(output, stage.value("name", ""));
    stage["curves"] = curves.json();
    stage["time_split"] = mean_time_split(lines);
    stage["result"] = numbers_of_result(folder);
  }
  const std::set<std::string> milestones{"start", "layout", "resume", "stop", "done"};
  run["events"] = JsonLine::array();
  for (const JsonLine& event : read_json_lines(output / kEventsFile)) {
    if (milestones.contains(event.value("event", "")) || event.value("level", "") != "info")
      run["events"].push_back(event);
  }
  return run;
}

}  // namespace

std::string make_report(const std::vector<fs::path>& outputs, const RunTable& table) {
  JsonLine runs = JsonLine::array();
  for (const fs::path& output : outputs) runs.push_back(describe_run(output));
  return report_page(json_text({{"runs", runs}, {"comparison", table}}));
}

}  // namespace kgtrain
