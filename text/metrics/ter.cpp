#include <algorithm>
#include <limits>

#include "base/edit_distance.h"
#include "text/metrics/text_metrics.h"
#include "text/metrics/words.h"

namespace kgtrain {
namespace {

// Words by their places in sorted order, since that order breaks ties between moves.
using Line = std::vector<int>;

// Moves the run of words that lowers `distance` most; false if none does.
bool make_best_move(Line& line, const Line& reference, int& distance) {
  Line best;
  for (std::ptrdiff_t from = 0; from < std::ssize(line); ++from) {
    for (std::ptrdiff_t to = 0; to < std::ssize(reference); ++to) {
      if (from == to || line[from] != reference[to]) continue;
      const auto start = line.begin() + from;
      const auto end = std::mismatch(start, line.end(), reference.begin() + to, reference.end()).first;
      Line moved(line.begin(), start);
      moved.insert(moved.end(), end, line.end());
      moved.insert(moved.begin() + std::min(to, std::ssize(moved)), start, end);
      const int after = edit_distance(moved, reference);
      if (after < distance || (after == distance && !best.empty() && moved > best)) {
        distance = after;
        best = std::move(moved);
      }
    }
  }
  if (best.empty()) return false;
  line = std::move(best);
  return true;
}

double edit_rate(const Words& hypothesis, const Words& reference) {
  Words sorted = hypothesis;
  sorted.insert(sorted.end(), reference.begin(), reference.end());
  std::ranges::sort(sorted);
  const auto number = [&](const Words& words) {
    Line line;
    for (const std::string& word : words)
      line.push_back(std::ranges::lower_bound(sorted, word) - sorted.begin());
    return line;
  };
  Line line = number(hypothesis);
  const Line target = number(reference);
  int distance = edit_distance(line, target);
  int moves = 0;
  while (make_best_move(line, target, distance)) ++moves;
  return (moves + distance) / static_cast<double>(target.size());
}

}  // namespace

Metric ter(const Segments& segments) {
  Metric metric{"ter", mean_of};
  for (const Segment& segment : segments) {
    const Words words = treebank_words(segment.hypothesis);
    double least = segment.has_empty_reference ? 1 : std::numeric_limits<double>::infinity();
    for (const std::string& reference : segment.references)
      least = std::min(least, edit_rate(words, treebank_words(reference)));
    metric.counts.push_back({least, 1});
  }
  return metric;
}

}  // namespace kgtrain
