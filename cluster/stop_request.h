#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace kgtrain {

// Why a job should save and stop. Ranks agree by taking the greatest.
enum class StopReason { kNone, kMaxMinutes, kTimeLimit, kSignal, kStopAt };

std::string describe(StopReason reason);

// From here on USR1, USR2, TERM and the first INT only ask for a stop.
void catch_stop_signals();

// Whether TERM came more than a moment ago: a launcher follows it with KILL.
bool being_terminated();

// While set, INT and TERM end the process at once with code 75: for work that has nothing to save.
// Returns the setting that it replaces.
bool set_stop_at_once(bool at_once);

// This rank's view of whether it is time to stop.
class StopRequests {
 public:
  // `max_minutes` counts from now; 0 for no limit. SLURM's end time comes from the environment.
  StopRequests(double max_minutes, double time_limit_margin_s);

  StopReason pending() const;

 private:
  using Seconds = std::chrono::duration<double>;

  Seconds elapsed() const { return std::chrono::steady_clock::now() - started_; }

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::optional<Seconds> allowed_by_setting_;
  std::optional<Seconds> allowed_by_slurm_;
};

}  // namespace kgtrain
