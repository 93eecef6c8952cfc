#include <algorithm>
#include <cmath>

#include "text/metrics/text_metrics.h"
#include "text/metrics/words.h"

namespace kgtrain {
namespace {

constexpr std::size_t kOrders = 4;

// The hypothesis's length and the nearest reference's, then the matches and n-grams of each order.
Counts count(const Segment& segment) {
  const Words words = mteval_words(segment.hypothesis);
  std::vector<Words> references;
  std::vector<std::int64_t> lengths(segment.has_empty_reference ? 1 : 0);
  for (const std::string& reference : segment.references)
    lengths.push_back(std::ssize(references.emplace_back(mteval_words(reference))));
  const std::int64_t nearest = std::ranges::min(lengths, {}, [&](std::int64_t length) {
    return std::pair(std::abs(length - std::ssize(words)), length);
  });
  Counts counts{static_cast<double>(words.size()), static_cast<double>(nearest)};
  for (std::size_t order = 1; order <= kOrders; ++order) {
    Ngrams most;
    for (const Words& reference : references) {
      for (const auto& [ngram, times] : count_ngrams(reference, order))
        most[ngram] = std::max(most[ngram], times);
    }
    const Ngrams ngrams = count_ngrams(words, order);
    counts.push_back(clipped_matches(ngrams, most));
    counts.push_back(total(ngrams));
  }
  return counts;
}

double of_sums(const Counts& sums) {
  double exponent = 0;
  for (std::size_t order = 1; order <= kOrders; ++order) {
    if (sums[2 * order] == 0) return 0;
    exponent += std::log(sums[2 * order] / sums[2 * order + 1]) / kOrders;
  }
  return 100 * std::exp(exponent + std::min(0.0, 1 - sums[1] / sums[0]));
}

}  // namespace

Metric bleu(const Segments& segments) {
  Metric metric{"bleu", of_sums};
  std::ranges::transform(segments, std::back_inserter(metric.counts), count);
  return metric;
}

}  // namespace kgtrain
