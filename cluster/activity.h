#pragma once

#include <chrono>

namespace kgtrain {

// Marks what the main thread is doing for as long as it lives. Activities nest; the innermost counts.
class Activity {
 public:
  enum class Kind { kData, kCompute, kCommunication, kOptimizer, kSaving };

  // `name` outlives the activity.
  Activity(const char* name, Kind kind);
  Activity(const Activity&) = delete;
  ~Activity();

 private:
  const char* name_;
  Kind kind_;
  Activity* outer_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace kgtrain
