#include "cluster/stop_request.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "base/environment.h"
#include "base/error.h"

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<Clock::time_point> terminated_at{Clock::time_point::max()};
std::atomic<bool> signalled{false};
std::atomic<bool> stop_at_once{false};

void on_signal(int signal) {
  signalled = true;
  if (signal == SIGTERM) terminated_at = Clock::now();
  if (!stop_at_once || (signal != SIGINT && signal != SIGTERM)) return;
  constexpr std::string_view kMessage = "\nkgtrain: stopped by a signal; run again to continue\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(static_cast<int>(ExitCode::kStopped));
}

}  // namespace

std::string describe(StopReason reason) {
  switch (reason) {
    case StopReason::kMaxMinutes:
      return "max_minutes is up";
    case StopReason::kTimeLimit:
      return "SLURM's time limit is near";
    case StopReason::kSignal:
      return "a signal asked for it";
    case StopReason::kStopAt:
      return "--stop-at asked for it";
    default:
      return "";
  }
}

void catch_stop_signals() {
  for (const int signal : {SIGUSR1, SIGUSR2, SIGTERM, SIGINT}) {
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0);
    ::sigaction(signal, &action, nullptr);
  }
  // Exceeding a file size limit then fails the write, and the error names the file.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool being_terminated() { return Clock::now() - std::chrono::milliseconds(150) > terminated_at.load(); }

bool set_stop_at_once(bool at_once) { return stop_at_once.exchange(at_once); }

StopRequests::StopRequests(double max_minutes, double time_limit_margin_s) {
  if (max_minutes > 0) allowed_by_setting_ = Seconds(max_minutes * 60);
  const double end_time = std::strtod(environment_value("SLURM_JOB_END_TIME").c_str(), nullptr);
  if (end_time <= 0) return;
  const Seconds left = Seconds(end_time) - std::chrono::system_clock::now().time_since_epoch();
  // A short job still gets half of its time.
  allowed_by_slurm_ = left - std::min(Seconds(time_limit_margin_s), left / 2);
}

StopReason StopRequests::pending() const {
  if (signalled) return StopReason::kSignal;
  if (allowed_by_slurm_ && elapsed() >= *allowed_by_slurm_) return StopReason::kTimeLimit;
  if (allowed_by_setting_ && elapsed() >= *allowed_by_setting_) return StopReason::kMaxMinutes;
  return StopReason::kNone;
}

}  // namespace kgtrain
