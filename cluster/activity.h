#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kgtrain {

// Marks what the main thread is doing for as long as it lives. Activities nest; the innermost counts.
// On any other thread an activity only notes progress.
class Activity {
 public:
  enum class Kind { kData, kCompute, kCommunication, kOptimizer, kSaving };
  static constexpr std::array kKindNames{"data", "compute", "communication", "optimizer", "saving"};

  // `name` outlives the activity. With `stalls_gpu` it is a wait that holds up the GPU's stream, not the
  // host.
  Activity(const char* name, Kind kind, bool stalls_gpu = false);
  Activity(const Activity&) = delete;
  ~Activity();

  const char* name() const { return name_; }
  Kind kind() const { return kind_; }
  // Communication within a save counts as saving.
  Kind counted_as() const {
    return outer_ != nullptr && outer_->kind_ == Kind::kSaving ? Kind::kSaving : kind_;
  }
  bool stalls_gpu() const { return stalls_gpu_; }
  const Activity* outer() const { return outer_; }

 private:
  const char* name_;
  Kind kind_;
  bool stalls_gpu_;
  const Activity* outer_ = nullptr;
  std::chrono::steady_clock::time_point start_;
};

// Whether the main thread is in an activity of that name, at any depth. Any thread may ask.
bool within_activity(std::string_view name);

// Tells the watchdog that this rank is getting somewhere. Cheap, and any thread may call it. Entering or
// leaving an activity does too, and so does reading or writing a file on the main thread; a long loop that
// does none of these must call it.
void note_progress();

// Counts a collective that was handed to the GPU.
void note_gpu_collective();

// Marks work on another thread, one at a time, so that the watchdog sees it stall while training goes on.
class BackgroundActivity {
 public:
  explicit BackgroundActivity(std::string name);
  BackgroundActivity(const BackgroundActivity&) = delete;
  ~BackgroundActivity();
};

// Where the main thread is in the run. Step 0 is outside the step loop.
void note_position(const std::string& stage, std::int64_t step);
// Any thread may ask.
std::string current_stage();

// What a heartbeat says of this rank.
struct RankActivity {
  std::string stage;
  std::int64_t step = 0;
  std::string activity;    // The innermost one; empty outside any.
  bool waiting = false;    // That activity is a collective.
  std::string background;  // Empty if there is no background activity.
  // Counters that change whenever the main thread, and the others, get anywhere.
  std::uint64_t progress = 0;
  std::uint64_t background_progress = 0;
  std::int64_t peak_host_bytes = 0;
  std::int64_t gpu_collectives = 0;  // Queued so far.
  std::string gpu_waits_in;          // The collective at which the GPU's stream stands; empty if none.

  bool waits_anywhere() const { return waiting || !gpu_waits_in.empty(); }
};
// Any thread may ask.
RankActivity current_activity();

// Something that runs behind the main thread, as a GPU does.
class ActivityFollower {
 public:
  virtual ~ActivityFollower() = default;

  // The main thread's innermost activity has changed; null outside any.
  virtual void follow(const Activity* innermost) noexcept = 0;
  // Adds its own state to a heartbeat. Called on any thread, and must not block.
  virtual void report(RankActivity& heartbeat) const = 0;
};
// One at a time; null for none.
void set_activity_follower(ActivityFollower* follower);

// The host's seconds in each Kind since the process started.
using TimeSplit = std::array<double, Activity::kKindNames.size()>;
TimeSplit time_split();

struct ActivitySpan {
  std::string name;
  Activity::Kind kind;
  std::chrono::steady_clock::time_point start;
  std::chrono::steady_clock::time_point end;
};
// Keeps every activity that ends between the two calls.
void start_recording_spans();
std::vector<ActivitySpan> finish_recording_spans();

}  // namespace kgtrain
