#include <algorithm>

#include "text/metrics/text_metrics.h"
#include "text/metrics/words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kCharacterOrders = 6;
constexpr std::size_t kWordOrders = 2;
constexpr double kRecallWeight = 4;  // Beta squared.

std::vector<Ngrams> all_orders(const std::string& text) {
  Words letters;
  for (const Character& character : characters(text)) {
    if (!character.is_space()) letters.emplace_back(character.bytes);
  }
  std::vector<Ngrams> orders;
  for (std::size_t order = 1; order <= kCharacterOrders; ++order)
    orders.push_back(count_ngrams(letters, order));
  for (std::size_t order = 1; order <= kWordOrders; ++order)
    orders.push_back(count_ngrams(chrf_words(text), order));
  return orders;
}

// Of each order's matches, hypothesis n-grams and reference n-grams.
double mean_f(const Counts& counts) {
  double sum = 0;
  for (std::size_t at = 0; at < counts.size(); at += 3) {
    if (counts[at] > 0)
      sum += (1 + kRecallWeight) * counts[at] / (counts[at + 1] + kRecallWeight * counts[at + 2]);
  }
  return sum / (kCharacterOrders + kWordOrders);
}

Counts chrf_counts(const Segment& segment) {
  const std::vector<Ngrams> ours = all_orders(segment.hypothesis);
  std::vector<Counts> by_reference;
  for (const std::string& reference : segment.references) {
    Counts& counts = by_reference.emplace_back();
    auto own = ours.begin();
    for (const Ngrams& theirs : all_orders(reference)) {
      counts.push_back(clipped_matches(*own, theirs));
      counts.push_back(theirs.empty() ? 0 : total(*own));
      counts.push_back(total(theirs));
      ++own;
    }
  }
  return *std::ranges::max_element(by_reference, {}, mean_f);
}

}  // namespace

Metric chrf_plus_plus(const Segments& segments) {
  Metric metric{"chrf++", mean_f};
  std::ranges::transform(segments, std::back_inserter(metric.counts), chrf_counts);
  return metric;
}

}  // namespace kgtrain
