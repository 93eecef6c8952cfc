#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace kgtrain {

// "4:05" or "1:04:05".
std::string duration_text(double seconds);

// Shows how far a long job is: a bar with its rate and the time left on a terminal, otherwise a plain line
// now and then. Work that is over in a moment shows nothing, and nor do ranks that do not speak for the job.
class Progress {
 public:
  // `total` is 0 if unknown. `unit` is a plural; "bytes" are shown as MB. A resumed job gives `start`.
  Progress(std::string label, std::int64_t total, std::string unit, std::int64_t start = 0);
  Progress(const Progress&) = delete;
  // Leaves the last state as a plain line, if any was shown.
  ~Progress();

  // Costs a reading of the clock, unless there is something to show.
  void update(std::int64_t done, std::string_view note = {});

 private:
  using Clock = std::chrono::steady_clock;

  std::string figures() const;
  std::string bar(int columns) const;

  std::string label_;
  std::int64_t total_;
  std::string unit_;
  std::int64_t start_;
  std::int64_t done_;
  std::string note_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point updated_ = started_;
  Clock::time_point next_display_;
  bool shown_ = false;
};

}  // namespace kgtrain
