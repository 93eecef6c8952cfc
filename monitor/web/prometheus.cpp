#include "monitor/web/prometheus.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <span>

#include "cluster/activity.h"

namespace kgtrain {
namespace {

struct Metric {
  const char* name;
  const char* help;
  const char* field = "";  // Where the status has it.
};

constexpr std::array kOfStage{
    Metric{"step", "The stage's last finished step.", "step"},
    Metric{"steps", "The stage's number of steps.", "steps"},
    Metric{"time_left_seconds", "Estimated time until the stage's last step.", "seconds_left"}};
constexpr std::array kOfLine{
    Metric{"loss", "The last logged step's loss.", "loss"},
    Metric{"learning_rate", "The last logged step's learning rate.", "lr"},
    Metric{"gradient_norm", "The last logged step's gradient norm, before clipping.", "grad_norm"},
    Metric{"examples_per_second", "Examples of all ranks.", "examples_per_second"},
    Metric{"tokens_per_second", "Source and target tokens of all ranks.", "tokens_per_second"},
    Metric{"flops_per_second", "Useful floating-point operations of all ranks.", "flops_per_second"},
    Metric{"step_duration_seconds", "Mean wall time of a recent step.", "seconds"},
    Metric{"peak_memory_bytes", "The most that any rank has held on its device.", "peak_memory_bytes"},
    Metric{"skipped_steps_total", "Steps whose loss or gradient was not finite.", "skipped_steps"}};
constexpr std::array kOfRank{
    Metric{"rank_step", "The step of the rank's last heartbeat.", "step"},
    Metric{"rank_silent_seconds", "How long the rank's heartbeat is overdue.", "silent_seconds"},
    Metric{"rank_peak_host_memory_bytes", "The rank's most resident memory.", "peak_host_bytes"},
    Metric{"rank_slowdown_ratio", "A straggler's time for the same work over the median's.", "slowdown"}};
constexpr Metric kRun{"run_info", "The run that this job works on."};
constexpr Metric kStageState{"stage_state", "1 for the state that the stage is in."};
constexpr Metric kPart{"step_part_seconds", "A part of a recent step's time, averaged over the ranks."};
constexpr Metric kScore{"score", "The last evaluation's score."};

std::string label(const char* name, const JsonLine& value) {
  // Through JSON, which mends what is not UTF-8.
  const std::string text =
      value.is_string() ? JsonLine::parse(json_text(value)).get<std::string>() : value.dump();
  std::string escaped;
  for (const char character : text) {
    if (character == '\\' || character == '"' || character == '\n') escaped += '\\';
    escaped += character == '\n' ? 'n' : character;
  }
  return fmt::format("{}=\"{}\"", name, escaped);
}

// The format wants each metric's lines together.
class Exposition {
 public:
  void add(const Metric& metric, const std::string& labels, const JsonLine& value) {
    if (!value.is_number()) return;
    std::string& lines = families_[metric.name];
    if (lines.empty()) {
      lines = fmt::format("# HELP kgtrain_{0} {1}\n# TYPE kgtrain_{0} {2}\n", metric.name, metric.help,
                          std::string_view(metric.name).ends_with("_total") ? "counter" : "gauge");
    }
    const double number = value;
    lines += std::isfinite(number) ? fmt::format("kgtrain_{}{{{}}} {}\n", metric.name, labels, number)
                                   : fmt::format("kgtrain_{}{{{}}} NaN\n", metric.name, labels);
  }

  void add_fields(std::span<const Metric> metrics, const std::string& labels, const JsonLine& object) {
    for (const Metric& metric : metrics) add(metric, labels, object.value(metric.field, JsonLine()));
  }

  std::string text() const {
    std::string all;
    for (const auto& [name, lines] : families_) all += lines;
    return all;
  }

 private:
  std::map<std::string_view, std::string> families_;
};

}  // namespace

std::string prometheus_text(const JsonLine& status) {
  Exposition page;
  page.add(kRun, label("run", status["run"]) + "," + label("output", status["output"]), 1);
  for (const JsonLine& stage : status["stages"]) {
    const std::string name = label("stage", stage["name"]);
    page.add(kStageState, name + "," + label("state", stage["state"]), 1);
    page.add_fields(kOfStage, name, stage);
    for (const auto& [score, value] : stage["scores"].items())
      page.add(kScore, name + "," + label("name", score), value);
    // A finished stage's last rates would read as if it were still at work.
    if (stage["state"] != "running") continue;
    page.add_fields(kOfLine, name, stage["metrics"]);
    for (const std::string part : Activity::kKindNames)
      page.add(kPart, name + "," + label("part", part),
               stage["metrics"].value(part + "_seconds", JsonLine()));
  }
  for (const JsonLine& rank : status["ranks"])
    page.add_fields(kOfRank, label("rank", rank["rank"]) + "," + label("host", rank["host"]), rank);
  return page.text();
}

}  // namespace kgtrain
