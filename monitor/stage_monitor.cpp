#include "monitor/stage_monitor.h"

#include <fmt/format.h>

#include "base/log.h"

namespace kgtrain {
namespace {

// Drops the lines after `step`, and any that a crash cut short. Returns the rest.
std::vector<JsonLine> keep_until(const std::filesystem::path& path, std::int64_t step) {
  std::vector<JsonLine> lines = read_json_lines(path);
  std::erase_if(lines, [&](const JsonLine& line) { return !line.contains("step") || line["step"] > step; });
  std::string text;
  for (const JsonLine& line : lines) text += json_text(line) + "\n";
  if (std::filesystem::exists(path) && text != read_file(path)) replace_file(path, text);
  return lines;
}

}  // namespace

StageMonitor::StageMonitor(Setup setup, StatusBoard& board)
    : setup_(std::move(setup)), board_(board), stragglers_(static_cast<int>(setup_.hosts.size())) {
  const std::filesystem::path path = setup_.folder / kMetricsFile;
  const std::vector<JsonLine> earlier = keep_until(path, setup_.step);
  metrics_.emplace(path, earlier.empty() ? File::Mode::kCreate : File::Mode::kUpdate);
  if (setup_.tensorboard) tensorboard_.emplace(setup_.folder / "tensorboard", earlier);
  board_.begin_steps(setup_.step, setup_.steps, earlier);
  board_.set_samples(lines_of_last_step(keep_until(setup_.folder / kSamplesFile, setup_.step)));
}

void StageMonitor::note_step(std::int64_t step, const std::vector<float>& paces) {
  const std::vector<StragglerJudge::Change> changes = stragglers_.judge(paces);
  const std::map<int, double> slowdowns = stragglers_.slowdowns();
  for (const auto& [rank, slow] : changes) {
    const std::string& host = setup_.hosts[rank];
    nlohmann::json fields{{"step", step}, {"slow_rank", rank}, {"slow_host", host}};
    if (slow) {
      fields["slowdown"] = slowdowns.at(rank);
      log_warning_event(
          "straggler",
          fmt::format("rank {} ({}) takes {:.2f} times as long as the median rank for the same work", rank,
                      host, slowdowns.at(rank)),
          fields);
    } else {
      log_event("caught_up", fmt::format("rank {} ({}) keeps pace again", rank, host), fields);
    }
  }
  board_.note_step(step, slowdowns);
}

void StageMonitor::add_metrics(const JsonLine& line) {
  const std::string text = json_text(line) + "\n";
  metrics_->write_at(metrics_->size(), std::as_bytes(std::span(text)));
  if (tensorboard_) tensorboard_->append(line);
  board_.add_metrics(line);
}

void StageMonitor::add_samples(std::int64_t step, const std::vector<Sample>& samples) {
  if (samples.empty()) return;
  if (!samples_) samples_.emplace(setup_.folder / kSamplesFile);
  JsonLine lines = JsonLine::array();
  std::string text;
  for (const Sample& sample : samples) {
    lines.push_back({{"step", step},
                     {"input", sample.input},
                     {"output", sample.output},
                     {"reference", sample.reference}});
    text += json_text(lines.back()) + "\n";
  }
  samples_->append(text);
  board_.set_samples(std::move(lines));
}

}  // namespace kgtrain
