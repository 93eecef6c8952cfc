#include "base/threads.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

namespace kgtrain {
namespace {

std::atomic<std::uint64_t> paused_ticks{0};

}  // namespace

std::jthread named_thread(const char* name, std::function<void()> body) {
  std::jthread thread(std::move(body));
  ::pthread_setname_np(thread.native_handle(), name);
  return thread;
}

std::jthread repeating_thread(const char* name, std::chrono::milliseconds interval,
                              std::function<void()> action) {
  std::jthread thread([interval, action = std::move(action)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) action();
  });
  ::pthread_setname_np(thread.native_handle(), name);
  return thread;
}

void pause_on_purpose(std::chrono::milliseconds duration) {
  constexpr std::chrono::milliseconds kTick{100};
  for (; duration.count() > 0; duration -= kTick, ++paused_ticks)
    std::this_thread::sleep_for(std::min(duration, kTick));
}

std::uint64_t ticks_paused_on_purpose() { return paused_ticks; }

void run_with_timeout(std::chrono::milliseconds patience, std::function<void()> work) {
  std::packaged_task<void()> task(std::move(work));
  const std::future<void> done = task.get_future();
  std::thread(std::move(task)).detach();
  done.wait_for(patience);
}

}  // namespace kgtrain
