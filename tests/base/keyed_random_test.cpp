#include "base/keyed_random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace kgtrain {
namespace {

TEST(RandomKey, SeedZeroGivesThePublishedSplitMix64Sequence) {
  EXPECT_EQ(RandomKey(0).bits(0), 0xe220a8397b1dcdafU);
  EXPECT_EQ(RandomKey(0).bits(1), 0x6e789e6aa1b965f4U);
}

TEST(RandomKey, PartsAndTheirOrderMatter) {
  const RandomKey key(1);
  EXPECT_NE(key.with(1).with(2).bits(0), key.with(2).with(1).bits(0));
  EXPECT_NE(key.with("dropout").bits(0), key.with("batches").bits(0));
}

TEST(RandomKey, NormalHasMeanZeroAndVarianceOne) {
  constexpr int kDraws = 100000;
  double sum = 0;
  double squares = 0;
  for (int index = 0; index < kDraws; ++index) {
    const double value = RandomKey(3).normal(index);
    sum += value;
    squares += value * value;
  }
  EXPECT_NEAR(sum / kDraws, 0, 0.015);
  EXPECT_NEAR(squares / kDraws, 1, 0.02);
}

TEST(RandomKey, EveryPermutationIsEquallyLikely) {
  std::map<std::vector<std::int64_t>, int> counts;
  for (int trial = 0; trial < 6000; ++trial) ++counts[RandomKey(5).with(trial).permutation(3)];
  EXPECT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 120);
}

}  // namespace
}  // namespace kgtrain
