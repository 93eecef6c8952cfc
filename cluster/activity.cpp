#include "cluster/activity.h"

#include <unistd.h>

#include <atomic>
#include <mutex>
#include <utility>

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<std::uint64_t> progress{0};

// The main thread writes these three under the mutex, and reads them without.
std::mutex mutex;
const Activity* innermost = nullptr;
std::string current_stage;
std::int64_t current_step = 0;

TimeSplit seconds{};
Clock::time_point counted_until;
bool recording = false;
std::vector<ActivitySpan> spans;

bool on_main_thread() {
  thread_local const bool main = gettid() == getpid();
  return main;
}

void count_time(Clock::time_point now) {
  const std::chrono::duration<double> elapsed = now - std::exchange(counted_until, now);
  if (innermost == nullptr) return;
  const bool within_save =
      innermost->outer() != nullptr && innermost->outer()->kind() == Activity::Kind::kSaving;
  seconds[static_cast<std::size_t>(within_save ? Activity::Kind::kSaving : innermost->kind())] +=
      elapsed.count();
}

void switch_to(const Activity* activity, Clock::time_point now) {
  count_time(now);
  const std::scoped_lock lock(mutex);
  innermost = activity;
}

}  // namespace

Activity::Activity(const char* name, Kind kind) : name_(name), kind_(kind), start_(Clock::now()) {
  note_progress();
  if (!on_main_thread()) return;
  outer_ = innermost;
  switch_to(this, start_);
}

Activity::~Activity() {
  note_progress();
  if (!on_main_thread()) return;
  const Clock::time_point now = Clock::now();
  switch_to(outer_, now);
  if (recording) spans.push_back({name_, kind_, start_, now});
}

void note_progress() { progress.fetch_add(1, std::memory_order_relaxed); }

void note_position(const std::string& stage, std::int64_t step) {
  note_progress();
  const std::scoped_lock lock(mutex);
  current_stage = stage;
  current_step = step;
}

RankActivity current_activity() {
  const std::scoped_lock lock(mutex);
  return {.stage = current_stage,
          .step = current_step,
          .activity = innermost != nullptr ? innermost->name() : "",
          .waiting = innermost != nullptr && innermost->kind() == Activity::Kind::kCommunication,
          .progress = progress.load(std::memory_order_relaxed)};
}

TimeSplit time_split() {
  count_time(Clock::now());
  return seconds;
}

void start_recording_spans() {
  spans.clear();
  recording = true;
}

std::vector<ActivitySpan> finish_recording_spans() {
  recording = false;
  return std::exchange(spans, {});
}

}  // namespace kgtrain
