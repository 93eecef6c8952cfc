#pragma once

#include <c10/core/Event.h>

#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "cluster/activity.h"

namespace kgtrain {

// Where the GPU is among the main thread's activities. The host only queues work, and never waits for NCCL,
// so its own clock cannot tell what a step's time went to, nor which rank the others wait for. While this
// lives, each change of activity puts an event on the stream, and the time between two events goes to that
// activity.
class GpuTimeline final : public ActivityFollower {
 public:
  explicit GpuTimeline(c10::Device device);
  GpuTimeline(const GpuTimeline&) = delete;
  ~GpuTimeline() override;

  // These three wait for the GPU. They are its counterparts of the functions in activity.h.
  TimeSplit time_split();
  void start_recording_spans();
  std::vector<ActivitySpan> finish_recording_spans();

  void follow(const Activity* innermost) noexcept override;
  void report(RankActivity& heartbeat) const override;

 private:
  struct Phase {
    std::string name;
    std::optional<Activity::Kind> kind;  // Empty outside any activity.
    bool stalls_gpu = false;
  };
  struct Mark {
    c10::Event start;
    Phase phase;
  };

  void mark();
  void catch_up();
  void settle();

  c10::Device device_;
  Phase queued_;  // The main thread's.

  std::mutex marks_mutex_;  // Guards the next six. It is not held while the main thread waits for the GPU.
  std::deque<Mark> marks_;  // The first is the one that the GPU reached last.
  std::vector<c10::Event> spare_events_;
  std::chrono::steady_clock::time_point first_mark_time_;
  TimeSplit seconds_{};
  bool recording_ = false;
  std::vector<ActivitySpan> spans_;

  // Apart from the marks, so that a driver which has stopped answering cannot hold up a heartbeat.
  mutable std::mutex report_mutex_;
  std::uint64_t marks_passed_ = 0;
  std::string waits_in_;

  std::jthread poller_;  // Last, so that it is joined first.
};

}  // namespace kgtrain
