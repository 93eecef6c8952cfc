#include "cluster/activity.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <mutex>
#include <utility>

#include "cluster/devices/peak_memory.h"

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<std::uint64_t> main_progress{0};
std::atomic<std::uint64_t> background_progress{0};
std::atomic<std::int64_t> gpu_collectives{0};

// Guards the five below. Only the main thread writes the first two, so it may read those freely.
std::mutex mutex;
const Activity* innermost = nullptr;
ActivityFollower* activity_follower = nullptr;
std::string noted_stage;
std::int64_t noted_step = 0;
std::string background;

TimeSplit seconds{};
Clock::time_point counted_until;
bool recording = false;
std::vector<ActivitySpan> spans;

bool on_main_thread() {
  thread_local const bool main = gettid() == getpid();
  return main;
}

// What the main thread has read and written; 0 where the kernel does not count it.
std::uint64_t main_thread_bytes() {
  std::string label;
  std::uint64_t read = 0;
  std::uint64_t written = 0;
  std::ifstream(fmt::format("/proc/self/task/{}/io", getpid())) >> label >> read >> label >> written;
  return read + written;
}

void count_time(Clock::time_point now) {
  const std::chrono::duration<double> elapsed = now - std::exchange(counted_until, now);
  if (innermost != nullptr) seconds[static_cast<std::size_t>(innermost->counted_as())] += elapsed.count();
}

void switch_to(const Activity* activity, Clock::time_point now) {
  count_time(now);
  {
    const std::scoped_lock lock(mutex);
    innermost = activity;
  }
  if (activity_follower != nullptr) activity_follower->follow(activity);
}

}  // namespace

Activity::Activity(const char* name, Kind kind, bool stalls_gpu)
    : name_(name), kind_(kind), stalls_gpu_(stalls_gpu), start_(Clock::now()) {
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

bool within_activity(std::string_view name) {
  const std::scoped_lock lock(mutex);
  const Activity* activity = innermost;
  while (activity != nullptr && activity->name() != name) activity = activity->outer();
  return activity != nullptr;
}

void note_gpu_collective() { gpu_collectives.fetch_add(1, std::memory_order_relaxed); }

void note_progress() {
  (on_main_thread() ? main_progress : background_progress).fetch_add(1, std::memory_order_relaxed);
}

BackgroundActivity::BackgroundActivity(std::string name) {
  note_progress();
  const std::scoped_lock lock(mutex);
  background = std::move(name);
}

BackgroundActivity::~BackgroundActivity() {
  const std::scoped_lock lock(mutex);
  background.clear();
}

void note_position(const std::string& stage, std::int64_t step) {
  note_progress();
  const std::scoped_lock lock(mutex);
  noted_stage = stage;
  noted_step = step;
}

std::string current_stage() {
  const std::scoped_lock lock(mutex);
  return noted_stage;
}

RankActivity current_activity() {
  const std::uint64_t bytes = main_thread_bytes();
  const std::int64_t memory = peak_memory_bytes(c10::kCPU);
  const std::scoped_lock lock(mutex);
  const bool waiting = innermost != nullptr && innermost->kind() == Activity::Kind::kCommunication;
  RankActivity heartbeat{.stage = noted_stage,
                         .step = noted_step,
                         .activity = innermost != nullptr ? innermost->name() : "",
                         .waiting = waiting,
                         .background = background,
                         // What MPI reads while it polls is no progress.
                         .progress = main_progress + (waiting ? 0 : bytes),
                         .background_progress = background_progress,
                         .peak_host_bytes = memory,
                         .gpu_collectives = gpu_collectives};
  if (activity_follower != nullptr) activity_follower->report(heartbeat);
  return heartbeat;
}

void set_activity_follower(ActivityFollower* follower) {
  const std::scoped_lock lock(mutex);
  activity_follower = follower;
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
