#include "tests/simulated_gpu/stream.h"

#include <ATen/Parallel.h>
#include <ATen/core/LegacyTypeDispatch.h>

#include <condition_variable>
#include <deque>
#include <mutex>

#include "base/threads.h"
#include "cluster/activity.h"
#include "tests/simulated_gpu/counts.h"

namespace kgtrain::simulated {
namespace {

constexpr std::int64_t kMostQueued = 1024;  // About where CUDA's launches begin to block.
constexpr std::chrono::milliseconds kIdleHost{1};

bool dry_run = false;

class Stream {
 public:
  enum class Kind { kLate, kCollective, kEvent };

  Stream() {
    named_thread("simulated-gpu", [this] { serve(); }).detach();
  }

  void add(Work work, Kind kind) {
    std::unique_lock lock(mutex_);
    queue_.push_back({std::move(work), kind});
    ++queued_;
    if (kind == Kind::kCollective) last_collective_ = queued_;
    if (kind != Kind::kLate) work_due_.notify_one();
    if (queued_ - finished_ >= kMostQueued) run_until(lock, queued_ - kMostQueued / 2);
  }

  void finish() {
    std::unique_lock lock(mutex_);
    run_until(lock, queued_);
    TORCH_CHECK(error_.empty(), "simulated GPU: ", error_);
  }

 private:
  struct Item {
    Work work;
    Kind kind;
  };

  void run_until(std::unique_lock<std::mutex>& lock, std::int64_t count) {
    released_ = std::max(released_, count);
    work_due_.notify_one();
    caught_up_.wait(lock, [&] { return finished_ >= count; });
  }

  bool next_is_due() const {
    return !queue_.empty() && (finished_ < released_ || queue_.front().kind == Kind::kEvent);
  }

  [[noreturn]] void serve() {
    at::init_num_threads();
    const at::AutoDispatchBelowADInplaceOrView unrecorded;
    std::unique_lock lock(mutex_);
    while (true) {
      if (next_is_due()) {
        run_next(lock);
      } else if (released_ < last_collective_) {
        const std::int64_t before = queued_;
        const bool woken = work_due_.wait_for(lock, kIdleHost, [this] { return next_is_due(); });
        if (!woken && queued_ == before) released_ = std::max(released_, last_collective_);
      } else {
        work_due_.wait(lock);
      }
    }
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    Item item = std::move(queue_.front());
    queue_.pop_front();
    std::string error = error_;
    lock.unlock();
    try {
      if (error.empty() || item.kind == Kind::kEvent) std::exchange(item.work, nullptr)();
    } catch (const c10::Error& failure) {
      error = failure.what_without_backtrace();
    }
    lock.lock();
    error_ = error;
    if (++finished_ >= released_) caught_up_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable work_due_;
  std::condition_variable caught_up_;
  std::deque<Item> queue_;
  // Counts of items.
  std::int64_t queued_ = 0;
  std::int64_t released_ = 0;
  std::int64_t finished_ = 0;
  std::int64_t last_collective_ = 0;
  std::string error_;
};

// Never destroyed, since its thread outlives main().
Stream& stream() {
  static auto* const only = new Stream;
  return *only;
}

}  // namespace

void enqueue(Work work) {
  if (!dry_run) stream().add(std::move(work), Stream::Kind::kLate);
}

void enqueue_collective(Work work) {
  if (!dry_run) stream().add(std::move(work), Stream::Kind::kCollective);
}

std::shared_ptr<const Event> record_event() {
  auto event = std::make_shared<Event>();
  const auto reach = [event] {
    event->time = std::chrono::steady_clock::now();
    event->reached = true;
  };
  stream().add(reach, Stream::Kind::kEvent);
  return event;
}

void synchronize(const std::string& cause) {
  count_sync();
  TORCH_CHECK(!within_activity("step"), "simulated GPU: ", cause,
              " makes the host wait for the GPU inside a training step");
  finish_queued_work();
}

void finish_queued_work() { stream().finish(); }

void start_dry_run() { dry_run = true; }
bool is_dry_run() { return dry_run; }

}  // namespace kgtrain::simulated
