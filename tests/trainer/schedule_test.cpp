#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "trainer/neural/batch_schedule.h"
#include "trainer/neural/training_settings.h"

namespace kgtrain {
namespace {

using Numbers = std::vector<std::int64_t>;

Numbers counting(std::int64_t count) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST(BatchSchedule, EveryEpochOfAPrimeSizedSetIsANewPermutation) {
  BatchSchedule schedule(RandomKey(1), 101, 16);
  ASSERT_EQ(schedule.steps_per_epoch(), 7);
  std::vector<Numbers> epochs(2);
  for (std::int64_t step = 1; step <= 14; ++step)
    std::ranges::copy(schedule.batch(step), std::back_inserter(epochs[(step - 1) / 7]));
  EXPECT_THAT(epochs[0], testing::UnorderedElementsAreArray(counting(101)));
  EXPECT_THAT(epochs[1], testing::UnorderedElementsAreArray(counting(101)));
  EXPECT_NE(epochs[0], epochs[1]);
  EXPECT_EQ(BatchSchedule(RandomKey(1), 101, 16).batch(10), schedule.batch(10));
}

TEST(Deal, SwapsExamplesWhereTheGreedyChoiceIsUneven) {
  // Greedily these come to 7 and 5.
  const std::vector<ExampleCost> costs{{1, 1, 3}, {1, 1, 3}, {1, 1, 2}, {1, 1, 2}, {1, 1, 2}};
  EXPECT_THAT(even_shares(costs, 2), testing::UnorderedElementsAre(testing::UnorderedElementsAre(0, 1),
                                                                   testing::UnorderedElementsAre(2, 3, 4)));
}

TEST(Deal, GivesEachExampleOnceAndEveryRankEqualWorkAndMicroBatchCounts) {
  std::vector<ExampleCost> costs;
  for (std::int64_t i = 0; i < 61; ++i) {
    const std::int64_t tokens = i == 0 ? 500 : 5 + RandomKey(1).below(100, i);
    costs.push_back({tokens, 1, static_cast<double>(tokens)});
  }
  Numbers balanced;
  std::vector<double> loads(4);
  for (int rank = 0; rank < 4; ++rank) {
    const std::vector<Numbers> micro_batches = balance_across_ranks(costs, 4, rank, 200);
    EXPECT_EQ(micro_batches.size(), balance_across_ranks(costs, 4, 0, 200).size());
    for (const Numbers& places : micro_batches) {
      std::int64_t tokens = 0;
      for (const std::int64_t place : places) tokens += costs[balanced.emplace_back(place)].tokens;
      EXPECT_TRUE(tokens <= 200 || places.size() == 1);
      loads[rank] += tokens;
    }
  }
  EXPECT_THAT(balanced, testing::UnorderedElementsAreArray(counting(61)));
  EXPECT_LT(std::ranges::max(loads) / std::ranges::min(loads), 1.02);
}

TEST(Deal, ARankWithoutExamplesStillHasAMicroBatch) {
  EXPECT_EQ(balance_across_ranks({{5, 1, 5}}, 3, 2, 100), std::vector<Numbers>(1));
}

TEST(LearningRate, RisesThenFalls) {
  TrainingSettings settings{.learning_rate = 8, .warmup = 0.2, .decay = TrainingSettings::Decay::kLinear};
  std::vector<double> rates;
  for (std::int64_t step = 1; step <= 10; ++step) rates.push_back(settings.rate_at(step, 10));
  EXPECT_THAT(rates, testing::ElementsAre(4, 8, 8, 7, 6, 5, 4, 3, 2, 1));
  settings.decay = TrainingSettings::Decay::kCosine;
  settings.warmup = 2;
  EXPECT_NEAR(settings.rate_at(7, 10), 4, 1e-12);
}

}  // namespace
}  // namespace kgtrain
