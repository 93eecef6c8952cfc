#include <algorithm>
#include <cmath>

#include "text/metrics/text_metrics.h"

namespace kgtrain {
namespace {

constexpr std::size_t kCiderOrders = 4;
constexpr double kLengthDeviation = 6;

// The n-grams of one order in the references, with the number of segments that have each.
class Rarity {
 public:
  Rarity(const std::vector<std::vector<Words>>& references, std::size_t order)
      : log_segments_(std::log(static_cast<double>(references.size()))) {
    for (const std::vector<Words>& of_segment : references) {
      Ngrams present;
      for (const Words& reference : of_segment) present.merge(count_ngrams(reference, order));
      for (const auto& [ngram, times] : present) ++segments_with_[ngram];
    }
  }

  // The cosine of the weighted counts, where the hypothesis's count no more than the reference's.
  double similarity(const Ngrams& hypothesis, const Ngrams& reference) const {
    double product = 0;
    for (const auto& [ngram, times] : hypothesis) {
      if (const auto match = reference.find(ngram); match != reference.end())
        product += std::min(times, match->second) * match->second * std::pow(weight(ngram), 2);
    }
    return product == 0 ? 0 : product / (norm(hypothesis) * norm(reference));
  }

 private:
  double weight(const std::string& ngram) const {
    const auto found = segments_with_.find(ngram);
    return log_segments_ - (found == segments_with_.end() ? 0 : std::log(found->second));
  }

  double norm(const Ngrams& ngrams) const {
    double squares = 0;
    for (const auto& [ngram, times] : ngrams) squares += std::pow(times * weight(ngram), 2);
    return std::sqrt(squares);
  }

  double log_segments_;
  Ngrams segments_with_;
};

// The official code measures lengths in bigrams, so an empty text is as long as one word.
double length_penalty(const Words& hypothesis, const Words& reference) {
  const auto bigrams = [](const Words& words) {
    return std::max(static_cast<double>(words.size()) - 1, 0.0);
  };
  return std::exp(-std::pow((bigrams(hypothesis) - bigrams(reference)) / kLengthDeviation, 2) / 2);
}

}  // namespace

Metric cider(const Segments& segments) {
  std::vector<Words> hypotheses;
  std::vector<std::vector<Words>> references;
  for (const Segment& segment : segments) {
    hypotheses.push_back(spacy_words(segment.hypothesis));
    std::ranges::transform(segment.references, std::back_inserter(references.emplace_back()), spacy_words);
  }
  Metric metric{"cider", mean_of, std::vector(segments.size(), Counts{0, 1})};
  for (std::size_t order = 1; order <= kCiderOrders; ++order) {
    const Rarity rarity(references, order);
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const Ngrams ngrams = count_ngrams(hypotheses[i], order);
      for (const Words& reference : references[i]) {
        metric.counts[i][0] += 10 * rarity.similarity(ngrams, count_ngrams(reference, order)) *
                               length_penalty(hypotheses[i], reference) /
                               static_cast<double>(kCiderOrders * references[i].size());
      }
    }
  }
  return metric;
}

}  // namespace kgtrain
