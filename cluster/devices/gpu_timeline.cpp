#include "cluster/devices/gpu_timeline.h"

#include <ATen/DeviceAccelerator.h>

#include "base/threads.h"

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPollInterval{100};

// A failed GPU fails every later call too, so the main thread's next operator reports it.
template <class Action>
void unless_gpu_failed(const Action& action) {
  try {
    action();
  } catch (const c10::Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

GpuTimeline::GpuTimeline(c10::Device device) : device_(device) {
  settle();
  set_activity_follower(this);
  poller_ = repeating_thread("kg-gpu-timeline", kPollInterval, [this] {
    unless_gpu_failed([this] {
      at::accelerator::setDeviceIndex(device_.index());  // Else this thread would open a context on GPU 0.
      catch_up();
    });
  });
}

GpuTimeline::~GpuTimeline() { set_activity_follower(nullptr); }

void GpuTimeline::follow(const Activity* innermost) noexcept {
  // After a failure the stream may never move again, and recording on a full one blocks.
  if (std::uncaught_exceptions() > 0) return;
  const Phase next = innermost != nullptr
                         ? Phase{innermost->name(), innermost->counted_as(), innermost->stalls_gpu()}
                         : Phase{};
  const bool same_account = next.kind == queued_.kind && !next.stalls_gpu && !queued_.stalls_gpu;
  queued_ = next;
  if (recording_ || !same_account) unless_gpu_failed([this] { mark(); });
}

void GpuTimeline::mark() {
  c10::Event event(device_.type(), c10::EventFlag::BACKEND_DEFAULT);  // That flag enables timing.
  std::unique_lock lock(marks_mutex_);
  if (!spare_events_.empty()) {
    event = std::move(spare_events_.back());
    spare_events_.pop_back();
  }
  lock.unlock();
  event.record(at::accelerator::getCurrentStream(device_.index()));
  lock.lock();
  marks_.push_back({std::move(event), queued_});
}

void GpuTimeline::catch_up() {
  const std::scoped_lock lock(marks_mutex_);
  std::uint64_t passed = 0;
  for (; marks_.size() > 1 && marks_[1].start.query(); ++passed) {
    auto& [start, phase] = marks_.front();
    const std::chrono::duration<double, std::milli> elapsed(start.elapsedTime(marks_[1].start));
    const Clock::time_point end = first_mark_time_ + std::chrono::duration_cast<Clock::duration>(elapsed);
    if (phase.kind) {
      seconds_[static_cast<std::size_t>(*phase.kind)] += std::chrono::duration<double>(elapsed).count();
      if (recording_) spans_.push_back({phase.name, *phase.kind, first_mark_time_, end});
    }
    first_mark_time_ = end;
    spare_events_.push_back(std::move(start));
    marks_.pop_front();
  }
  const Phase& current = marks_.front().phase;
  const std::scoped_lock report_lock(report_mutex_);
  marks_passed_ += passed;
  waits_in_ = current.stalls_gpu ? current.name : "";
}

// Waits for the GPU, and aligns its clock with the host's.
void GpuTimeline::settle() {
  mark();
  at::accelerator::getCurrentStream(device_.index()).synchronize();
  catch_up();
  const std::scoped_lock lock(marks_mutex_);
  first_mark_time_ = Clock::now();
}

TimeSplit GpuTimeline::time_split() {
  settle();
  const std::scoped_lock lock(marks_mutex_);
  return seconds_;
}

void GpuTimeline::start_recording_spans() {
  settle();
  const std::scoped_lock lock(marks_mutex_);
  recording_ = true;
}

std::vector<ActivitySpan> GpuTimeline::finish_recording_spans() {
  settle();
  const std::scoped_lock lock(marks_mutex_);
  recording_ = false;
  return std::exchange(spans_, {});
}

void GpuTimeline::report(RankActivity& heartbeat) const {
  const std::scoped_lock lock(report_mutex_);
  heartbeat.progress += marks_passed_;
  heartbeat.gpu_waits_in = waits_in_;
}

}  // namespace kgtrain
