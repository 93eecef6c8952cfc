#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "text/metrics/edit_columns.h"
#include "text/metrics/text_metrics.h"
#include "text/metrics/words.h"

namespace kgtrain {
namespace {

// The search for moves takes more than cubic time, so a text's words times a reference's are limited.
constexpr std::size_t kMostWordPairs = 1'000'000;

// Words by their places in sorted order, since that order breaks ties between moves.
using Line = std::vector<int>;

// pyter's greedy search. It tries every run of words that the reference has elsewhere, at its place there,
// and makes the move that lowers the edit distance most. A move leaves the line's ends as they are, so their
// columns of the distance's table are computed once for all moves.
class MoveSearch {
 public:
  MoveSearch(Line line, const Line& reference, std::size_t vocabulary)
      : line_(std::move(line)),
        reference_(reference),
        size_(static_cast<int>(line_.size())),
        forwards_(reference, vocabulary),
        backwards_(Line(reference.rbegin(), reference.rend()), vocabulary),
        places_(vocabulary),
        heads_(size_ + 1, forwards_.first()),
        tails_(heads_) {
    for (int at = 0; at < std::ssize(reference); ++at) places_[reference[at]].push_back(at);
  }

  // The moves, and the edits that remain after them.
  int count_edits() {
    const int fewest = edits_in_any_order();
    for (int moves = 0;; ++moves) {
      fill_columns();
      if (distance_ == fewest) return moves + distance_;
      for (int from = 0; from < size_; ++from) {
        for (const auto& [length, targets] : targets_by_length(from)) try_run(from, length, targets);
      }
      if (best_.empty()) return moves + distance_;
      line_ = std::exchange(best_, {});
    }
  }

 private:
  using Column = EditColumns::Column;

  int reference_size() const { return static_cast<int>(reference_.size()); }
  // The greatest distance at which a move may still be the best.
  int limit() const { return best_.empty() ? distance_ - 1 : best_distance_; }

  // No moves bring the distance below this.
  int edits_in_any_order() const {
    std::vector<std::size_t> used(places_.size());
    int shared = 0;
    for (const int word : line_) shared += used[word]++ < places_[word].size() ? 1 : 0;
    return std::max(size_, reference_size()) - shared;
  }

  void fill_columns() {
    for (int at = 0; at < size_; ++at) forwards_.append(heads_[at + 1] = heads_[at], line_[at]);
    for (int at = size_; at-- > 0;) backwards_.append(tails_[at] = tails_[at + 1], line_[at]);
    distance_ = distance_to_prefix(heads_.back(), reference_size());
  }

  // Where each run that starts at `from` would start after its moves, ascending.
  std::map<int, std::vector<int>> targets_by_length(int from) const {
    std::map<int, std::vector<int>> targets;
    const auto start = line_.begin() + from;
    for (const int to : places_[line_[from]]) {
      if (to == from) continue;
      const auto length = static_cast<int>(
          std::mismatch(start, line_.end(), reference_.begin() + to, reference_.end()).first - start);
      const int target = std::min(to, size_ - length);
      // A move is as many insertions and deletions as its run has words, or as it passes.
      if (distance_ - 2 * std::min(length, std::abs(target - from)) <= limit())
        targets[length].push_back(target);
    }
    return targets;
  }

  void try_run(int from, int length, const std::vector<int>& targets) {
    // Putting the run back in, anywhere, saves at most an edit a word.
    const int at_least =
        joined_distance(heads_[from], tails_[from + length], reference_size(), limit() + length) - length;
    const auto later = std::ranges::upper_bound(targets, from);

    Column passed = heads_[from];
    int next = from + length;
    for (auto to = later; to != targets.end(); ++to) {
      if (!may_win(at_least, {from, length, *to})) continue;
      for (; next < *to + length; ++next) forwards_.append(passed, line_[next]);
      with_run_ = passed;
      for (int at = from; at < from + length; ++at) forwards_.append(with_run_, line_[at]);
      offer(joined_distance(with_run_, tails_[next], reference_size(), limit()), {from, length, *to});
    }

    passed = tails_[from + length];
    next = from;
    for (auto to = std::make_reverse_iterator(later); to != targets.rend(); ++to) {
      if (!may_win(at_least, {from, length, *to})) continue;
      while (next > *to) backwards_.append(passed, line_[--next]);
      with_run_ = passed;
      for (int at = from + length; at-- > from;) backwards_.append(with_run_, line_[at]);
      offer(joined_distance(heads_[next], with_run_, reference_size(), limit()), {from, length, *to});
    }
  }

  struct Move {
    int from = 0;
    int length = 0;
    int to = 0;

    int first_changed() const { return std::min(from, to); }
    // The former place of the word that it puts at `at`.
    int source_of(int at) const {
      if (at >= to && at < to + length) return from + at - to;
      const int among_others = at < to ? at : at - length;
      return among_others < from ? among_others : among_others + length;
    }
  };

  // Of equally good moves, the one whose line sorts last wins.
  bool may_win(int distance, const Move& move) const {
    if (distance > limit()) return false;
    if (distance < limit() || best_.empty()) return true;
    for (int at = std::min(move.first_changed(), best_first_changed_); at < size_; ++at) {
      if (const int word = line_[move.source_of(at)]; word != best_[at]) return word > best_[at];
    }
    return false;
  }

  void offer(int distance, const Move& move) {
    if (!may_win(distance, move)) return;
    best_.resize(size_);
    for (int at = 0; at < size_; ++at) best_[at] = line_[move.source_of(at)];
    best_distance_ = distance;
    best_first_changed_ = move.first_changed();
  }

  Line line_;
  const Line& reference_;
  int size_;
  EditColumns forwards_;
  EditColumns backwards_;
  std::vector<std::vector<int>> places_;  // Of each word in the reference.
  std::vector<Column> heads_;             // Of the line's words before each place,
  std::vector<Column> tails_;             // and of those from it on, backwards.
  Column with_run_;
  int distance_ = 0;
  Line best_;  // After the best move so far; empty if none helps.
  int best_distance_ = 0;
  int best_first_changed_ = 0;
};

}  // namespace

double edit_rate(const Words& hypothesis, const Words& reference) {
  Words sorted = hypothesis;
  sorted.insert(sorted.end(), reference.begin(), reference.end());
  std::ranges::sort(sorted);
  const auto number = [&](const Words& words) {
    Line line;
    for (const std::string& word : words)
      line.push_back(static_cast<int>(std::ranges::lower_bound(sorted, word) - sorted.begin()));
    return line;
  };
  const Line target = number(reference);
  return MoveSearch(number(hypothesis), target, sorted.size()).count_edits() /
         static_cast<double>(target.size());
}

Metric ter(const Segments& segments) {
  Metric metric{"ter", mean_of};
  for (const Segment& segment : segments) {
    const Words words = treebank_words(segment.hypothesis);
    double least = segment.has_empty_reference ? 1 : std::numeric_limits<double>::infinity();
    for (const std::string& text : segment.references) {
      const Words reference = treebank_words(text);
      if (words.size() * reference.size() > kMostWordPairs) {
        throw InputError(
            {segment.origin,
             fmt::format("this text has {} tokens and a reference {}, and TER takes at most {} pairs",
                         words.size(), reference.size(), kMostWordPairs),
             "leave TER out, as with --metrics bleu,chrf++"});
      }
      least = std::min(least, edit_rate(words, reference));
    }
    metric.counts.push_back({least, 1});
  }
  return metric;
}

}  // namespace kgtrain
