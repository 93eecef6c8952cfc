#include "text/metrics/faithfulness.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "text/metrics/rouge.h"
#include "text/metrics/words.h"
#include "text/triples/invented.h"
#include "text/triples/mentions.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kParentOrders = 4;

Words parent_words(std::string_view text) {
  Words words = treebank_words(text);
  for (std::string& word : words) word = lower_case(word);
  return words;
}

double smoothed(double share) { return share == 0 ? 1e-5 : share; }

// One text and its graph, against which each reference is measured.
class ParentEntry {
 public:
  ParentEntry(const std::string& hypothesis, const Triples& triples) : text_(parent_words(hypothesis)) {
    for (const Triple& triple : triples) {
      Words ends = parent_words(entity_words(triple.subject));
      std::ranges::move(parent_words(entity_words(triple.object)), std::back_inserter(ends));
      values_.insert(ends.begin(), ends.end());
      graph_recall_ +=
          common_subsequence_length(ends, text_) / std::max<double>(1, ends.size()) / triples.size();
    }
  }

  // Precision, recall and F1.
  Counts against(const Words& reference) const {
    double precisions = 1, recalls = 1;
    for (std::size_t order = 1; order <= kParentOrders; ++order) {
      const Ngrams ours = count_ngrams(text_, order), theirs = count_ngrams(reference, order);
      const double precision = precision_of(ours, theirs), recall = recall_of(ours, theirs);
      precisions *= order == 1 ? precision : smoothed(precision);
      recalls *= order == 1 ? recall : smoothed(recall);
    }
    const double precision = std::pow(precisions, 1.0 / kParentOrders);
    const double recall =
        std::sqrt(smoothed(std::pow(recalls, 1.0 / kParentOrders)) * smoothed(graph_recall_));
    return {precision, recall, 2 * precision * recall / (precision + recall)};
  }

 private:
  // The share of its words that the graph has.
  double support(const std::string& ngram) const {
    const std::vector<std::string_view> words = split_words(ngram);
    const double found =
        std::ranges::count_if(words, [&](std::string_view word) { return values_.contains(word); });
    return found / words.size();
  }

  static int shared(const std::string& ngram, int count, const Ngrams& other) {
    const auto found = other.find(ngram);
    return found == other.end() ? 0 : std::min(count, found->second);
  }

  double precision_of(const Ngrams& ours, const Ngrams& theirs) const {
    double right = 0;
    for (const auto& [ngram, count] : ours) {
      const int matches = shared(ngram, count, theirs);
      right += matches + (count - matches) * support(ngram);
    }
    return ours.empty() ? 0 : right / total(ours);
  }

  double recall_of(const Ngrams& ours, const Ngrams& theirs) const {
    double found = 0, wanted = 0;
    for (const auto& [ngram, count] : theirs) {
      found += shared(ngram, count, ours) * support(ngram);
      wanted += count * support(ngram);
    }
    return wanted == 0 ? 1 : found / wanted;
  }

  Words text_;
  std::set<std::string, std::less<>> values_;
  double graph_recall_ = 0;
};

}  // namespace

std::vector<Metric> parent(const Segments& segments, const std::vector<Triples>& graphs) {
  std::vector<Metric> metrics{
      {"parent_precision", mean_of}, {"parent_recall", mean_of}, {"parent_f1", mean_of}};
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const ParentEntry entry(segments[i].hypothesis, graphs[i]);
    Counts best;
    for (const std::string& reference : segments[i].references) {
      const Counts scores = entry.against(parent_words(reference));
      if (best.empty() || scores.back() > best.back()) best = scores;
    }
    for (std::size_t kind = 0; kind < metrics.size(); ++kind) metrics[kind].counts.push_back({best[kind], 1});
  }
  return metrics;
}

std::vector<Metric> value_rates(const Segments& segments, const std::vector<Triples>& graphs) {
  Metric left_out{"values_left_out", mean_of}, invented{"values_invented", mean_of};
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const auto share = [&](const std::vector<std::string>& values) {
      return Counts{static_cast<double>(values.size()), static_cast<double>(entities_of(graphs[i]).size())};
    };
    left_out.counts.push_back(share(missing_entities(segments[i].hypothesis, graphs[i])));
    invented.counts.push_back(share(invented_values(segments[i].hypothesis, graphs[i])));
  }
  return {left_out, invented};
}

}  // namespace kgtrain
