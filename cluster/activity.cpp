#include "cluster/activity.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <mutex>
#include <utility>

#include "base/threads.h"
#include "cluster/devices/peak_memory.h"

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

struct RankState {
  std::atomic<std::uint64_t> main_progress{0};
  std::atomic<std::uint64_t> background_progress{0};
  std::atomic<std::int64_t> gpu_collectives{0};

  // Guards the five below. Only the main thread writes the first two, so it may read those freely.
  std::mutex mutex;
  const Activity* innermost = nullptr;
  ActivityFollower* follower = nullptr;
  std::string stage;
  std::int64_t step = 0;
  std::string background;

  // The main thread's alone.
  TimeSplit seconds{};
  Clock::time_point counted_until;
  bool recording = false;
  std::vector<ActivitySpan> spans;
};

// A process is one rank.
RankState this_rank;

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
  const std::chrono::duration<double> elapsed = now - std::exchange(this_rank.counted_until, now);
  if (this_rank.innermost != nullptr)
    this_rank.seconds[static_cast<std::size_t>(this_rank.innermost->counted_as())] += elapsed.count();
}

void switch_to(const Activity* activity, Clock::time_point now) {
  count_time(now);
  {
    const std::scoped_lock lock(this_rank.mutex);
    this_rank.innermost = activity;
  }
  if (this_rank.follower != nullptr) this_rank.follower->follow(activity);
}

}  // namespace

Activity::Activity(const char* name, Kind kind, bool stalls_gpu)
    : name_(name), kind_(kind), stalls_gpu_(stalls_gpu), start_(Clock::now()) {
  note_progress();
  if (!on_main_thread()) return;
  outer_ = this_rank.innermost;
  switch_to(this, start_);
}

Activity::~Activity() {
  note_progress();
  if (!on_main_thread()) return;
  const Clock::time_point now = Clock::now();
  switch_to(outer_, now);
  if (this_rank.recording) this_rank.spans.push_back({name_, kind_, start_, now});
}

bool within_activity(std::string_view name) {
  const std::scoped_lock lock(this_rank.mutex);
  const Activity* activity = this_rank.innermost;
  while (activity != nullptr && activity->name() != name) activity = activity->outer();
  return activity != nullptr;
}

void note_gpu_collective() { this_rank.gpu_collectives.fetch_add(1, std::memory_order_relaxed); }

void note_progress() {
  (on_main_thread() ? this_rank.main_progress : this_rank.background_progress)
      .fetch_add(1, std::memory_order_relaxed);
}

BackgroundActivity::BackgroundActivity(std::string name) {
  note_progress();
  const std::scoped_lock lock(this_rank.mutex);
  this_rank.background = std::move(name);
}

BackgroundActivity::~BackgroundActivity() {
  const std::scoped_lock lock(this_rank.mutex);
  this_rank.background.clear();
}

void note_position(const std::string& stage, std::int64_t step) {
  note_progress();
  const std::scoped_lock lock(this_rank.mutex);
  this_rank.stage = stage;
  this_rank.step = step;
}

std::string current_stage() {
  const std::scoped_lock lock(this_rank.mutex);
  return this_rank.stage;
}

RankActivity current_activity() {
  const std::uint64_t bytes = main_thread_bytes();
  const std::int64_t memory = peak_memory_bytes(c10::kCPU);
  const std::scoped_lock lock(this_rank.mutex);
  const bool waiting =
      this_rank.innermost != nullptr && this_rank.innermost->kind() == Activity::Kind::kCommunication;
  RankActivity heartbeat{
      .stage = this_rank.stage,
      .step = this_rank.step,
      .activity = this_rank.innermost != nullptr ? this_rank.innermost->name() : "",
      .waiting = waiting,
      .background = this_rank.background,
      // What MPI reads while it polls is no progress.
      .progress = this_rank.main_progress + ticks_paused_on_purpose() + (waiting ? 0 : bytes),
      .background_progress = this_rank.background_progress,
      .peak_host_bytes = memory,
      .gpu_collectives = this_rank.gpu_collectives};
  if (this_rank.follower != nullptr) this_rank.follower->report(heartbeat);
  return heartbeat;
}

void set_activity_follower(ActivityFollower* follower) {
  const std::scoped_lock lock(this_rank.mutex);
  this_rank.follower = follower;
}

TimeSplit time_split() {
  count_time(Clock::now());
  return this_rank.seconds;
}

void start_recording_spans() {
  this_rank.spans.clear();
  this_rank.recording = true;
}

std::vector<ActivitySpan> finish_recording_spans() {
  this_rank.recording = false;
  return std::exchange(this_rank.spans, {});
}

}  // namespace kgtrain
