#include "text/metrics/triple_spans.h"

#include <algorithm>
#include <optional>

#include "text/metrics/words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr int kSubject = 0, kPredicate = 1, kObject = 2;
using Fields = std::array<Words, 3>;

std::optional<Fields> read_fields(const std::string& triple) {
  std::string spaced;
  for (const char character : triple) {
    if (character >= 'A' && character <= 'Z' && !spaced.empty() && spaced.back() >= 'a' &&
        spaced.back() <= 'z')
      spaced += ' ';
    spaced += character == '_' ? ' ' : character;
  }
  const std::string lower = lower_case(spaced);
  std::vector<std::string_view> fields = split_fields(lower, " | ");
  if (fields.size() != 3) return std::nullopt;
  if (fields[kObject].ends_with(')')) fields[kObject] = fields[kObject].substr(0, fields[kObject].find(" ("));
  return Fields{treebank_words(fields[kSubject]), treebank_words(fields[kPredicate]),
                treebank_words(fields[kObject])};
}

template <class Unwanted>
Words without(Words words, const Unwanted& unwanted) {
  std::erase_if(words, unwanted);
  return words;
}

// For each word, the number of the common run that it lies in, from 1; or 0.
struct Runs {
  std::vector<int> candidate;
  std::vector<int> reference;
};

// Longest first, and then leftmost.
Runs match_runs(const Words& candidate, const Words& reference) {
  Runs runs{std::vector<int>(candidate.size()), std::vector<int>(reference.size())};
  for (int number = 1;; ++number) {
    std::size_t longest = 0, in_candidate = 0, in_reference = 0;
    for (std::size_t i = 0; i < candidate.size(); ++i) {
      for (std::size_t j = 0; j < reference.size(); ++j) {
        std::size_t n = 0;
        while (i + n < candidate.size() && j + n < reference.size() && candidate[i + n] == reference[j + n] &&
               runs.candidate[i + n] + runs.reference[j + n] == 0)
          ++n;
        if (n > longest) std::tie(longest, in_candidate, in_reference) = std::tuple(n, i, j);
      }
    }
    if (longest == 0) return runs;
    std::fill_n(runs.candidate.begin() + in_candidate, longest, number);
    std::fill_n(runs.reference.begin() + in_reference, longest, number);
  }
}

struct Span {
  int label = 0;
  int first = 0;
  int last = 0;
  bool operator==(const Span&) const = default;
};

// One field's spans, on a line that starts at `start`.
struct Slot {
  bool matched = false;
  int end = 0;
  std::vector<Span> references;
  std::vector<Span> candidates;
};

// The line is the reference's words, widened by the candidate's words that touch its ends, and then the
// candidate's other stretches. Each place holds its span's number, or 0.
Slot lay_out(const Runs& runs, int reference_label, int candidate_label, int start, bool widen = true) {
  const auto is_run = [](int number) { return number > 0; };
  const auto first = std::ranges::find_if(runs.candidate, is_run);
  const auto length = static_cast<int>(runs.reference.size());
  Slot slot{.matched = first != runs.candidate.end()};
  if (!slot.matched) {
    const int end = start + length + static_cast<int>(runs.candidate.size());
    if (length > 0) slot.references.push_back({reference_label, start, start + length - 1});
    if (length == 0 || !runs.candidate.empty())
      slot.candidates.push_back({candidate_label, start + length, end - 1});
    slot.end = length > 0 && runs.candidate.empty() ? start + 1 : end;
    return slot;
  }
  const auto after = std::find_if(runs.candidate.rbegin(), runs.candidate.rend(), is_run).base();
  const auto from = *first == runs.reference.front() ? first : runs.candidate.begin();
  const auto to = *std::prev(after) == runs.reference.back() ? after : runs.candidate.end();
  std::vector<int> line(widen ? from - runs.candidate.begin() : 0, *first);
  slot.references.push_back({reference_label, start + static_cast<int>(line.size()),
                             start + static_cast<int>(line.size()) + length - 1});
  line.insert(line.end(), runs.reference.begin(), runs.reference.end());
  line.insert(line.end(), widen ? runs.candidate.end() - to : 0, *std::prev(after));
  int stretch = -1;
  for (auto word = from; word != to; ++word) {
    if (is_run(*word)) {
      --stretch;
    } else {
      line.push_back(stretch);
    }
  }

  int current = 0, begin = 0;
  slot.end = start + static_cast<int>(line.size());
  for (int place = start; place < slot.end; ++place) {
    const int number = line[place - start];
    if (number == current && current == 0) continue;
    // Every unmatched word after a run gives that run another span.
    if (number != current && current != 0) slot.candidates.push_back({candidate_label, begin, place - 1});
    if (number != current && number != 0) std::tie(current, begin) = std::pair(number, place);
  }
  if (line.back() != 0) slot.candidates.push_back({candidate_label, begin, slot.end - 1});
  return slot;
}

using Slots = std::array<Slot, 3>;

// Tries two fields that matched nothing crosswise, and says whether that matched anything.
bool try_exchange(Slots& slots, const Fields& candidate, const Fields& reference, int left, int right) {
  if (slots[left].matched || slots[right].matched) return false;
  const auto runs = [&](int ours, int theirs) {
    const auto has_mark = [](const std::string& word) {
      return std::ranges::any_of(word, is_ascii_punctuation);
    };
    return match_runs(without(candidate[ours], has_mark), without(reference[theirs], has_mark));
  };
  const bool outer = right - left == 2;
  const Slot first = lay_out(runs(right, left), left, right, left == kSubject ? 0 : slots[kSubject].end);
  const Slot second = lay_out(runs(left, right), right, left,
                              first.end + (outer ? slots[kPredicate].end - slots[kSubject].end : 0));
  if (!first.matched && !second.matched) return false;
  // The official scorer lays out the object's words once more, in the predicate's place.
  if (outer)
    slots[kPredicate] = lay_out(runs(left, right), kPredicate, kPredicate, first.end, /*widen=*/false);
  slots[left] = first;
  slots[right] = second;
  return true;
}

SpanScores score_spans(const std::vector<Span>& candidates, const std::vector<Span>& references) {
  std::array<double, kMatchKinds.size()> credits{};
  std::vector<bool> used(references.size());
  int placed = 0;
  for (const Span& span : candidates) {
    auto match = std::ranges::find(references, span);
    const auto same_place = [&](const Span& other) {
      return other.first == span.first && other.last == span.last;
    };
    if (match == references.end()) {
      // In the challenge's version of nervaluate, a span's last word does not count towards an overlap.
      match = std::ranges::find_if(references, [&](const Span& other) {
        return same_place(other) || std::max(other.first, span.first) < std::min(other.last, span.last);
      });
    }
    if (match == references.end()) continue;
    used[match - references.begin()] = true;
    ++placed;
    const double place = same_place(*match) ? 1 : 0;
    const double label = match->label == span.label ? 1 : 0;
    std::ranges::transform(credits, std::array{place, (1 + place) / 2, place * label, label}, credits.begin(),
                           std::plus());
  }
  const auto possible = static_cast<double>(placed + std::count(used.begin(), used.end(), false));
  const auto offered = static_cast<double>(candidates.size());
  SpanScores scores;
  for (std::size_t kind = 0; kind < scores.size(); ++kind) {
    if (credits[kind] > 0)
      scores[kind] = {credits[kind] / offered, credits[kind] / possible,
                      2 * credits[kind] / (offered + possible)};
  }
  return scores;
}

}  // namespace

SpanScores compare_triples(const std::string& candidate, const std::string& reference) {
  const std::optional<Fields> ours = read_fields(candidate);
  const std::optional<Fields> theirs = read_fields(reference);
  if (!ours || !theirs) return {};
  const auto only_marks = [](const std::string& word) {
    return std::ranges::all_of(word, is_ascii_punctuation);
  };
  const auto one_mark = [&](const std::string& word) { return word.size() == 1 && only_marks(word); };
  Slots slots;
  for (int field = kSubject, start = 0; field <= kObject; start = slots[field++].end)
    slots[field] =
        lay_out(match_runs(without((*ours)[field], one_mark), without((*theirs)[field], only_marks)), field,
                field, start);
  for (const auto& [left, right] :
       {std::pair{kSubject, kObject}, {kSubject, kPredicate}, {kPredicate, kObject}}) {
    if (try_exchange(slots, *ours, *theirs, left, right)) break;
  }
  std::vector<Span> candidates, references;
  for (const Slot& slot : slots) {
    candidates.insert(candidates.end(), slot.candidates.begin(), slot.candidates.end());
    references.insert(references.end(), slot.references.begin(), slot.references.end());
  }
  return score_spans(candidates, references);
}

}  // namespace kgtrain
