#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "monitor/curves.h"

namespace kgtrain {

// What rank 0 knows of the job right now. The main thread writes it, and any thread may read it.
class StatusBoard {
 public:
  // `ranks` returns an object for each rank, and may be called from any thread.
  StatusBoard(std::filesystem::path output, std::function<nlohmann::json()> ranks);

  // Adds a stage as earlier jobs left it in the run's folder.
  void add_stage(const std::string& name);
  void begin_stage(const std::string& name);
  // These five are about the stage begun last. `earlier` has the lines up to `step`, where it resumes.
  void begin_steps(std::int64_t step, std::int64_t steps, const std::vector<JsonLine>& earlier);
  void note_step(std::int64_t step, std::map<int, double> slowdowns);
  void add_metrics(const JsonLine& line);
  void set_samples(JsonLine samples);
  void complete_stage();
  // `state` is "done", "stopped" or "failed".
  void end(const std::string& state, const std::string& reason);

  // The bodies of /status and /curves.
  JsonLine status() const;
  JsonLine curves() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct StageEntry {
    void add(const JsonLine& line);

    std::string name;
    std::string state = "pending";
    std::int64_t step = 0;
    std::optional<std::int64_t> steps;
    JsonLine metrics = JsonLine::object();  // The last line, less its scores.
    JsonLine scores = JsonLine::object();   // The last of each.
    JsonLine samples = JsonLine::array();
    Curves curves{400};
  };

  JsonLine status_of(const StageEntry& stage) const;

  const std::filesystem::path output_;
  const std::function<nlohmann::json()> ranks_;
  const double started_ = unix_time();

  mutable std::mutex mutex_;  // Guards all below.
  std::string state_ = "running";
  std::string reason_;
  std::vector<StageEntry> stages_;
  std::size_t current_ = 0;
  std::int64_t first_step_ = 0;  // Where this job took the stage up, and when.
  Clock::time_point first_step_at_;
  std::optional<double> seconds_per_step_;
  std::map<int, double> slowdowns_;
};

}  // namespace kgtrain
