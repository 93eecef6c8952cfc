#include "cluster/watchdog/hang_judge.h"

#include <gtest/gtest.h>

namespace kgtrain {
namespace {

class HangJudgeTest : public testing::Test {
 protected:
  // The verdict after at most `ticks`, in each of which `change` alters the ranks and they report.
  std::string verdict(int ticks, const std::function<void()>& change = [] {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      change();
      for (int rank = 0; rank < std::ssize(ranks); ++rank) judge.hear(rank, ranks[rank]);
      if (const auto reason = judge.tick()) return *reason;
    }
    return "";
  }

  HangJudge judge{{"a", "b", "c"}, Patience(30)};
  std::vector<RankActivity> ranks{3, {.stage = "fit", .step = 7, .activity = "all-gather", .waiting = true}};
};

TEST_F(HangJudgeTest, RanksMayWaitForOneThatWorks) {
  EXPECT_EQ(verdict(1000, [&] { ++ranks[1].progress; }), "");
  EXPECT_EQ(verdict(25), "");
  EXPECT_NE(verdict(5), "");
}

TEST_F(HangJudgeTest, WhenAllWaitTheOneThatIsBehindIsBlamed) {
  ranks[2].step = 6;
  EXPECT_EQ(verdict(30),
            "rank 2 (c) has made no progress for 30 s, in stage fit at step 6, in 'all-gather'; "
            "rank 0 waits in 'all-gather' at step 7");
}

// No host waits for NCCL: they block in launches or reads, which count as compute.
class GpuHangTest : public HangJudgeTest {
 protected:
  GpuHangTest() {
    ranks.assign(3, {.stage = "fit",
                     .step = 7,
                     .activity = "layer",
                     .gpu_collectives = 90,
                     .gpu_waits_in = "all-gather"});
  }
};

TEST_F(GpuHangTest, TheRankWhoseGpuHasNotReachedTheCollectiveIsBlamed) {
  // One of its kernels hangs, and its host has run ahead.
  ranks[1] = {.stage = "fit", .step = 7, .activity = "all-to-all", .waiting = true, .gpu_collectives = 99};
  EXPECT_EQ(verdict(30),
            "rank 1 (b) has made no progress for 30 s, in stage fit at step 7, in 'all-to-all'; "
            "the GPU of rank 0 waits in 'all-gather'");
}

TEST_F(GpuHangTest, WhenNoGpuAnswersTheRankThatHasQueuedLeastIsBlamed) {
  for (RankActivity& rank : ranks) rank.gpu_waits_in.clear();
  ranks[2].gpu_collectives = 89;
  EXPECT_TRUE(verdict(30).starts_with("rank 2 (c) has made no progress"));
}

TEST_F(GpuHangTest, WhenEveryGpuWaitsNoRankIsBlamed) {
  EXPECT_TRUE(
      verdict(30).starts_with("every rank's GPU has waited in NCCL for 30 s, in stage fit, in 'all-gather'"));
}

TEST_F(HangJudgeTest, SilenceCountsUnlessTheRankHasLeft) {
  ranks.pop_back();
  const auto work = [&] { ++ranks[0].progress; };
  EXPECT_TRUE(verdict(30, work).starts_with("rank 2 (c) has sent no heartbeat"));
  judge.leave(2);
  EXPECT_EQ(verdict(100, work), "");
}

}  // namespace
}  // namespace kgtrain
