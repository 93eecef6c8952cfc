#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "cluster/activity.h"

namespace kgtrain {

// The hang timeout as a number of ticks, with a heartbeat each tick. Counting ticks instead of reading a
// clock means that a job which was suspended as a whole does not wake up to find itself late.
struct Patience {
  explicit Patience(double timeout_s);

  double seconds;
  std::chrono::microseconds tick;
  int ticks;
};

// "rank 2 (node7) WHAT, in stage pretrain at step 41, in 'all-gather'"
std::string describe_rank(int rank, const std::string& host, const std::string& what,
                          const RankActivity& activity);
// "; rank 0 waits in 'all-gather' at step 41"
std::string describe_wait(int rank, const RankActivity& activity);

// Decides from heartbeats whether a job has hung, and who is at fault. It has no clock and no socket.
class HangJudge {
 public:
  struct Rank {
    std::string host;
    RankActivity activity;
    bool left = false;
    // Ticks since the last heartbeat, and since each of its counters changed.
    int silent = 0;
    int idle = 0;
    int idle_in_background = 0;
  };

  HangJudge(const std::vector<std::string>& hosts, const Patience& patience);

  void hear(int rank, const RankActivity& activity);
  void leave(int rank) { ranks_[rank].left = true; }
  // Returns the reason once the job has hung.
  std::optional<std::string> tick();

  // The message for a hang: the rank, `what` is wrong with it, where it was, and the collective in which the
  // others wait.
  std::string blame(int rank, const std::string& what) const;
  const std::vector<Rank>& ranks() const { return ranks_; }

 private:
  bool falling_silent(const Rank& rank) const { return rank.silent > patience_.ticks / 2; }
  // Why none of the ranks moves.
  std::string explain_standstill(const std::vector<int>& present) const;

  Patience patience_;
  std::vector<Rank> ranks_;
};

}  // namespace kgtrain
