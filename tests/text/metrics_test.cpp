#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "base/keyed_random.h"
#include "text/metrics/assignment.h"
#include "text/metrics/triple_spans.h"
#include "text/metrics/words.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;

TEST(Words, EachScorerCutsInItsOwnWay) {
  EXPECT_THAT(mteval_words("It's 1,200.5-2 (a-b), &amp; 3."),
              ElementsAre("It's", "1,200.5", "-", "2", "(", "a-b", ")", ",", "&", "3", "."));
  EXPECT_THAT(chrf_words("(a) (b . c.)"), ElementsAre("(a", ")", "(", "b", ".", "c.", ")"));
  EXPECT_THAT(
      treebank_words("Dr. J. Li's \"Go\" isn't 1,200. It ends."),
      ElementsAre("Dr.", "J.", "Li", "'s", "``", "Go", "''", "is", "n't", "1,200", ".", "It", "ends", "."));
}

TEST(TripleSpans, ExchangedEndsAreExactButNotStrict) {
  const SpanScores same =
      compare_triples("Ida_Vale | birthPlace | Orm_(town)", "ida vale | birth place | Orm");
  for (const SpanScore& score : same) EXPECT_EQ(score.f1, 1);
  const SpanScores exchanged = compare_triples("Orm | near | Ida", "Ida | near | Orm");
  EXPECT_EQ(exchanged[0].f1, 1);
  EXPECT_DOUBLE_EQ(exchanged[2].f1, 1.0 / 3);
  EXPECT_EQ(compare_triples("Ida | near", "Ida | near | Orm")[1].f1, 0);
}

TEST(Assignment, IsTheBestOfAllPermutations) {
  for (int trial = 0; trial < 70; ++trial) {
    const int size = trial % 7;
    std::vector<std::vector<double>> gains(size, std::vector<double>(size));
    for (int i = 0; i < size * size; ++i) gains[i / size][i % size] = RandomKey(trial).below(9, i);
    const auto gain = [&](const std::vector<int>& columns) {
      double sum = 0;
      for (int row = 0; row < size; ++row) sum += gains[row][columns[row]];
      return sum;
    };
    std::vector<int> columns(size);
    std::iota(columns.begin(), columns.end(), 0);
    EXPECT_TRUE(std::ranges::is_permutation(best_assignment(gains), columns));
    double best = gain(columns);
    while (std::ranges::next_permutation(columns).found) best = std::max(best, gain(columns));
    EXPECT_EQ(gain(best_assignment(gains)), best);
  }
}

}  // namespace
}  // namespace kgtrain
