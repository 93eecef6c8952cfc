#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>

// The simulated GPU's one stream. A thread runs its work in order, as late as a program may expect: when the
// host waits for it, or has queued too much. An error there is thrown by every later wait, as CUDA's are.
namespace kgtrain::simulated {

using Work = std::function<void()>;

void enqueue(Work work);
// For work that other ranks need. It also runs once the host has queued nothing for a moment, since the host
// may then be waiting for those very ranks.
void enqueue_collective(Work work);

struct Event {
  std::atomic<bool> reached = false;
  std::chrono::steady_clock::time_point time;
};
// The stream reaches it as soon as the work before it is done.
std::shared_ptr<const Event> record_event();

// The wait that a real GPU would impose for `cause`. It is counted, and refused within a training step.
void synchronize(const std::string& cause);
// A wait that only the simulation needs.
void finish_queued_work();

// From now on work is counted and dropped, so that a full-size model takes neither time nor memory.
void start_dry_run();
bool is_dry_run();

}  // namespace kgtrain::simulated
