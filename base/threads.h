#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <thread>

namespace kgtrain {

// `name`, of at most 15 characters, is what `top -H` and profilers show.
std::jthread named_thread(const char* name, std::function<void()> body);

// Calls `action` after each `interval` until the thread object is destroyed.
std::jthread repeating_thread(const char* name, std::chrono::milliseconds interval,
                              std::function<void()> action);

// Sleeps, while a counter moves, so that a watchdog can tell the pause from a hang.
void pause_on_purpose(std::chrono::milliseconds duration);
std::uint64_t ticks_paused_on_purpose();

// For work that may block for ever, as a write to a lost file system does: runs it on a thread of its own,
// and gives up waiting after `patience`. `work` owns all that it uses.
void run_with_timeout(std::chrono::milliseconds patience, std::function<void()> work);

}  // namespace kgtrain
