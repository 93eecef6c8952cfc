#include <algorithm>
#include <cmath>

#include "text/metrics/text_metrics.h"
#include "text/metrics/words.h"

namespace kgtrain {
namespace {

constexpr std::size_t kBleuOrders = 4;

// The hypothesis's length and the nearest reference's, then the matches and n-grams of each order.
Counts bleu_counts(const Segment& segment, WordSplitter split) {
  const Words words = split(segment.hypothesis);
  std::vector<Words> references;
  std::vector<std::int64_t> lengths(segment.has_empty_reference ? 1 : 0);
  for (const std::string& reference : segment.references)
    lengths.push_back(std::ssize(references.emplace_back(split(reference))));
  const std::int64_t nearest = std::ranges::min(lengths, {}, [&](std::int64_t length) {
    return std::pair(std::abs(length - std::ssize(words)), length);
  });
  Counts counts{static_cast<double>(words.size()), static_cast<double>(nearest)};
  for (std::size_t order = 1; order <= kBleuOrders; ++order) {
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

double bleu_of_sums(const Counts& sums) {
  double exponent = 0;
  for (std::size_t order = 1; order <= kBleuOrders; ++order) {
    if (sums[2 * order] == 0) return 0;
    exponent += std::log(sums[2 * order] / sums[2 * order + 1]) / kBleuOrders;
  }
  return 100 * std::exp(exponent + std::min(0.0, 1 - sums[1] / sums[0]));
}

double coco_of_sums(const Counts& sums, std::size_t orders) {
  const auto ratio = [&](std::size_t at) { return (sums[at] + 1e-15) / (sums[at + 1] + 1e-9); };
  double exponent = 0;
  for (std::size_t order = 1; order <= orders; ++order) exponent += std::log(ratio(2 * order));
  return std::exp(exponent / static_cast<double>(orders) + std::min(0.0, 1 - 1 / ratio(0)));
}

std::vector<Counts> count_each(const Segments& segments, WordSplitter split) {
  std::vector<Counts> counts;
  for (const Segment& segment : segments) counts.push_back(bleu_counts(segment, split));
  return counts;
}

}  // namespace

Metric bleu(const Segments& segments) { return {"bleu", bleu_of_sums, count_each(segments, mteval_words)}; }

Metric coco_bleu(const Segments& segments, std::size_t orders) {
  return {"bleu-" + std::to_string(orders),
          [orders](const Counts& sums) { return coco_of_sums(sums, orders); },
          count_each(segments, spacy_words)};
}

}  // namespace kgtrain
