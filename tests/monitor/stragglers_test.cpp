#include "monitor/stragglers.h"

#include <gmock/gmock.h>

#include <functional>

#include "base/keyed_random.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Verdict {
  int step = 0;
  int rank = 0;
  bool slow = false;
  bool operator==(const Verdict&) const = default;
};

std::vector<Verdict> verdicts(int ranks, int steps, const std::function<float(int step, int rank)>& pace) {
  StragglerJudge judge(ranks);
  std::vector<Verdict> all;
  for (int step = 1; step <= steps; ++step) {
    std::vector<float> paces(ranks);
    for (int rank = 0; rank < ranks; ++rank) paces[rank] = pace(step, rank);
    for (const auto& [rank, slow] : judge.judge(paces)) all.push_back({step, rank, slow});
  }
  return all;
}

TEST(Stragglers, ASlowRankIsNamedOnceAndClearedWhenItCatchesUp) {
  for (const int ranks : {2, 3, 1024}) {
    const auto pace = [](int step, int rank) { return rank == 1 && step > 100 && step <= 200 ? 1.5F : 1.0F; };
    EXPECT_THAT(verdicts(ranks, 300, pace), ElementsAre(Verdict{112, 1, true}, Verdict{212, 1, false}));
  }
}

TEST(Stragglers, NoiseAndHiccupsNameNobody) {
  const auto pace = [](int step, int rank) {
    const RandomKey key = RandomKey(step).with(rank);
    return static_cast<float>((1 + 0.08 * key.normal(0)) * (key.below(10, 7) == 0 ? 5 : 1));
  };
  EXPECT_THAT(verdicts(64, 2000, pace), IsEmpty());
}

TEST(Stragglers, UnevenSharesNameNobody) {
  for (const double share : {1.09, 1.5, 2.0}) {
    // All of the time is overhead, or all of it grows with the work.
    for (const double overhead : {0.0, 1.0}) {
      const auto pace = [&](int /*step*/, int rank) {
        const double own = rank == 0 ? share : 2 - share;
        return pace_of(overhead + (1 - overhead) * own, own);
      };
      EXPECT_THAT(verdicts(2, 50, pace), IsEmpty()) << share << " " << overhead;
    }
  }
}

TEST(Stragglers, TheSlowdownIsOverTheMedianRank) {
  StragglerJudge judge(4);
  for (int step = 0; step < 20; ++step) judge.judge({0.2F, 0.1F, 0.5F, 0.2F});
  EXPECT_THAT(judge.slowdowns(), ElementsAre(std::pair(2, 2.5)));
}

}  // namespace
}  // namespace kgtrain
