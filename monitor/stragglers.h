#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace kgtrain {

// A rank's busy time, scaled to the mean workload. `share` is its workload over the ranks' mean. NaN if that
// is too far from 1 to scale by: some of a step's time does not grow with the work.
float pace_of(double busy_seconds, double share);

// Finds the ranks that are steadily slower than the median for the same work. It has no clock.
class StragglerJudge {
 public:
  explicit StragglerJudge(int ranks) : ranks_(ranks) {}

  struct Change {
    int rank = 0;
    bool slow = false;  // It has become a straggler, or has caught up.
  };
  // Takes each rank's pace in one step.
  std::vector<Change> judge(const std::vector<float>& paces);

  // For each straggler, its recent time over the median rank's.
  std::map<int, double> slowdowns() const;

 private:
  struct Rank {
    std::vector<float> ratios;     // Of its last steps, oldest first.
    std::uint32_t slow_steps = 0;  // A bit for each of them.
    bool named = false;
  };

  std::vector<Rank> ranks_;
};

}  // namespace kgtrain
