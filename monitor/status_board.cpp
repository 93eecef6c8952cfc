#include "monitor/status_board.h"

#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

std::filesystem::path whole_path(std::filesystem::path folder) {
  folder = std::filesystem::absolute(folder).lexically_normal();
  return folder.has_filename() ? folder : folder.parent_path();
}

}  // namespace

void StatusBoard::StageEntry::add(const JsonLine& line) {
  step = line.value("step", step);
  for (const auto& [field, value] : line.items()) (is_score(field) ? scores : metrics)[field] = value;
  curves.add(line);
}

StatusBoard::StatusBoard(std::filesystem::path output, std::function<nlohmann::json()> ranks)
    : output_(whole_path(std::move(output))), ranks_(std::move(ranks)) {}

void StatusBoard::add_stage(const std::string& name) {
  StageEntry stage{name};
  for (const JsonLine& line : read_json_lines(output_ / name / kMetricsFile)) stage.add(line);
  stage.samples = lines_of_last_step(read_json_lines(output_ / name / kSamplesFile));
  if (std::filesystem::exists(result_path(output_ / name))) {
    stage.state = "complete";
    if (stage.step > 0) stage.steps = stage.step;
  } else if (stage.step > 0) {
    stage.state = "unfinished";
  }
  const std::scoped_lock lock(mutex_);
  stages_.push_back(std::move(stage));
}

void StatusBoard::begin_stage(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  current_ = std::ranges::find(stages_, name, &StageEntry::name) - stages_.begin();
  stages_.at(current_).state = "running";
  seconds_per_step_.reset();
}

void StatusBoard::begin_steps(std::int64_t step, std::int64_t steps, const std::vector<JsonLine>& earlier) {
  const std::scoped_lock lock(mutex_);
  StageEntry& stage = stages_.at(current_);
  stage = {.name = stage.name, .state = stage.state, .steps = steps};
  for (const JsonLine& line : earlier) stage.add(line);
  first_step_ = stage.step = step;
  first_step_at_ = Clock::now();
}

void StatusBoard::note_step(std::int64_t step, std::map<int, double> slowdowns) {
  const std::scoped_lock lock(mutex_);
  stages_.at(current_).step = step;
  seconds_per_step_ =
      std::chrono::duration<double>(Clock::now() - first_step_at_).count() / (step - first_step_);
  slowdowns_ = std::move(slowdowns);
}

void StatusBoard::add_metrics(const JsonLine& line) {
  const std::scoped_lock lock(mutex_);
  stages_.at(current_).add(line);
}

void StatusBoard::set_samples(JsonLine samples) {
  const std::scoped_lock lock(mutex_);
  stages_.at(current_).samples = std::move(samples);
}

void StatusBoard::complete_stage() {
  const std::scoped_lock lock(mutex_);
  stages_.at(current_).state = "complete";
}

void StatusBoard::end(const std::string& state, const std::string& reason) {
  const std::scoped_lock lock(mutex_);
  state_ = state;
  reason_ = reason;
  for (StageEntry& stage : stages_) {
    if (stage.state == "running") stage.state = "unfinished";
  }
}

JsonLine StatusBoard::status_of(const StageEntry& stage) const {
  JsonLine status;
  status["name"] = stage.name;
  status["state"] = stage.state;
  status["step"] = stage.step;
  status["steps"] = stage.steps ? JsonLine(*stage.steps) : JsonLine();
  status["seconds_left"] = nullptr;
  if (stage.state == "running" && stage.steps && seconds_per_step_)
    status["seconds_left"] = std::round(*seconds_per_step_ * (*stage.steps - stage.step));
  status["metrics"] = stage.metrics;
  status["scores"] = stage.scores;
  status["samples"] = stage.samples;
  return status;
}

JsonLine StatusBoard::status() const {
  JsonLine ranks = ranks_();
  const std::scoped_lock lock(mutex_);
  JsonLine status;
  status["run"] = output_.filename().string();
  status["output"] = output_.string();
  status["state"] = state_;
  status["reason"] = reason_;
  status["started"] = started_;
  status["updated"] = unix_time();
  status["stages"] = JsonLine::array();
  for (const StageEntry& stage : stages_) status["stages"].push_back(status_of(stage));
  for (const auto& [rank, slowdown] : slowdowns_) ranks[rank]["slowdown"] = slowdown;
  status["ranks"] = std::move(ranks);
  return status;
}

JsonLine StatusBoard::curves() const {
  const std::scoped_lock lock(mutex_);
  JsonLine curves = JsonLine::object();
  for (const StageEntry& stage : stages_) curves[stage.name] = stage.curves.json();
  return curves;
}

}  // namespace kgtrain
