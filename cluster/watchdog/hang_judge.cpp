#include "cluster/watchdog/hang_judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace kgtrain {

Patience::Patience(double timeout_s) : seconds(timeout_s) {
  const double count = std::max(10.0, std::ceil(timeout_s));
  tick = std::chrono::microseconds(std::llround(timeout_s / count * 1e6));
  ticks = static_cast<int>(count) - 1;  // A heartbeat takes up to a tick to arrive.
}

std::string describe_rank(int rank, const std::string& host, const std::string& what,
                          const RankActivity& activity) {
  std::string text = fmt::format("rank {} ({}) {}", rank, host, what);
  if (!activity.stage.empty()) text += fmt::format(", in stage {} at step {}", activity.stage, activity.step);
  if (!activity.activity.empty()) text += fmt::format(", in '{}'", activity.activity);
  return text;
}

std::string describe_wait(int rank, const RankActivity& activity) {
  if (!activity.gpu_waits_in.empty())
    return fmt::format("; the GPU of rank {} waits in '{}'", rank, activity.gpu_waits_in);
  return fmt::format("; rank {} waits in '{}' at step {}", rank, activity.activity, activity.step);
}

HangJudge::HangJudge(const std::vector<std::string>& hosts, const Patience& patience) : patience_(patience) {
  for (const std::string& host : hosts) ranks_.push_back({.host = host});
}

void HangJudge::hear(int rank, const RankActivity& activity) {
  Rank& known = ranks_[rank];
  const bool background_moved = activity.background_progress != known.activity.background_progress;
  if (background_moved) known.idle_in_background = 0;
  if (background_moved || activity.progress != known.activity.progress) known.idle = 0;
  known.silent = 0;
  known.activity = activity;
}

std::optional<std::string> HangJudge::tick() {
  std::vector<int> present;
  for (int rank = 0; rank < std::ssize(ranks_); ++rank) {
    Rank& known = ranks_[rank];
    if (known.left) continue;
    present.push_back(rank);
    ++known.silent;
    ++known.idle;
    ++known.idle_in_background;
  }
  if (present.empty()) return std::nullopt;

  const int quietest = std::ranges::max(present, {}, [&](int rank) { return ranks_[rank].silent; });
  if (ranks_[quietest].silent >= patience_.ticks) {
    return blame(quietest, fmt::format("has sent no heartbeat for {} s", patience_.seconds));
  }
  for (const int rank : present) {
    const Rank& known = ranks_[rank];
    if (known.activity.background.empty() || known.idle_in_background < patience_.ticks) continue;
    return blame(rank,
                 fmt::format("has been blocked {} for {} s", known.activity.background, patience_.seconds));
  }
  // Waiting in a collective is no hang while any rank still makes progress.
  if (std::ranges::any_of(present, [&](int rank) { return ranks_[rank].idle < patience_.ticks; }))
    return std::nullopt;
  return explain_standstill(present);
}

std::string HangJudge::explain_standstill(const std::vector<int>& present) const {
  // The GPU's wait comes first: a rank whose kernel hangs may have run ahead to a wait on the host.
  const auto innocence = [&](int rank) {
    const RankActivity& activity = ranks_[rank].activity;
    return std::tuple(!falling_silent(ranks_[rank]), !activity.gpu_waits_in.empty(), activity.waiting,
                      activity.gpu_collectives, activity.step);
  };
  const int culprit = std::ranges::min(present, {}, innocence);
  const Rank& known = ranks_[culprit];
  if (known.activity.gpu_waits_in.empty() || falling_silent(known))
    return blame(culprit, fmt::format("has made no progress for {} s", patience_.seconds));
  return fmt::format(
      "every rank's GPU has waited in NCCL for {} s, in stage {}, in '{}', so the network may have failed; "
      "`kgtrain doctor` and NCCL_DEBUG=INFO show more",
      patience_.seconds, known.activity.stage, known.activity.gpu_waits_in);
}

std::string HangJudge::blame(int rank, const std::string& what) const {
  std::string text = describe_rank(rank, ranks_[rank].host, what, ranks_[rank].activity);
  for (int other = 0; other < std::ssize(ranks_); ++other) {
    const Rank& known = ranks_[other];
    if (other == rank || known.left || !known.activity.waits_anywhere() || falling_silent(known)) continue;
    return text + describe_wait(other, known.activity);
  }
  return text;
}

}  // namespace kgtrain
