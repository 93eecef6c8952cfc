#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "base/edit_distance.h"
#include "base/keyed_random.h"
#include "text/metrics/assignment.h"
#include "text/metrics/text_metrics.h"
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

// pyter's definition, with a whole table for every move.
double plain_edit_rate(Words line, const Words& reference) {
  const auto distance_of = [&](const Words& words) {
    const auto letters = [](const Words& all) {
      return std::accumulate(all.begin(), all.end(), std::string());
    };
    return edit_distance(letters(words), letters(reference));
  };
  for (int moves = 0;; ++moves) {
    std::pair best(0, Words());
    const int before = distance_of(line);
    for (std::ptrdiff_t from = 0; from < std::ssize(line); ++from) {
      for (std::ptrdiff_t to = 0; to < std::ssize(reference); ++to) {
        if (from == to || line[from] != reference[to]) continue;
        const auto start = line.begin() + from;
        const auto end = std::mismatch(start, line.end(), reference.begin() + to, reference.end()).first;
        Words moved(line.begin(), start);
        moved.insert(moved.end(), end, line.end());
        moved.insert(moved.begin() + std::min(to, std::ssize(moved)), start, end);
        best = std::max(best, std::pair(before - distance_of(moved), moved));
      }
    }
    if (best.first == 0) return (moves + before) / static_cast<double>(reference.size());
    line = best.second;
  }
}

// Of one letter each.
Words random_words(RandomKey key, std::int64_t count, std::int64_t letters) {
  Words words;
  for (std::int64_t i = 0; i < count; ++i)
    words.emplace_back(1, static_cast<char>('!' + key.below(letters, i)));
  return words;
}

TEST(Ter, FindsTheMovesOfThePlainSearch) {
  for (int trial = 0; trial < 300; ++trial) {
    const RandomKey key(trial);
    const Words line = random_words(key.with("line"), key.below(16, 0), 2 + trial % 7);
    const Words reference = random_words(key.with("reference"), 1 + key.below(16, 1), 2 + trial % 7);
    ASSERT_EQ(edit_rate(line, reference), plain_edit_rate(line, reference)) << trial;
  }
}

TEST(Ter, ColumnsMaySpanSeveralMachineWords) {
  for (const int length : {63, 64, 65, 129}) {
    const Words reference = random_words(RandomKey(length), length, 90);
    Words line = reference;
    std::rotate(line.begin() + 5, line.begin() + 9, line.end() - 1);
    std::swap(line[20], line.back());
    line.erase(line.begin() + 30, line.begin() + 33);
    EXPECT_EQ(edit_rate(line, reference), plain_edit_rate(line, reference)) << length;
  }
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
