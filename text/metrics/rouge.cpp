#include "text/metrics/rouge.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "text/metrics/porter.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

double f1(double shared, double both_sizes) { return shared == 0 ? 0 : 2 * shared / both_sizes; }

}  // namespace

Words rouge_words(std::string_view text) {
  std::string plain = lower_case(text);
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return byte > 127 || std::isalnum(byte) == 0; }, ' ');
  Words words;
  for (const std::string_view word : split_words(plain))
    words.push_back(word.size() > 3 ? porter_stem(std::string(word)) : std::string(word));
  return words;
}

std::string as_official_prediction(std::string_view text) {
  static const std::map<std::string_view, std::string_view> brackets{
      {"(", "-lrb-"}, {")", "-rrb-"}, {"[", "-lsb-"}, {"]", "-rsb-"}, {"{", "-lcb-"}, {"}", "-rcb-"}};
  std::string changed;
  for (const std::string_view word : split_words(text))
    (changed += brackets.contains(word) ? brackets.at(word) : word) += ' ';
  std::ranges::replace(changed, '1', '#');
  return changed;
}

double rouge_2(const Words& prediction, const Words& reference) {
  const Ngrams predicted = count_ngrams(prediction, 2), wanted = count_ngrams(reference, 2);
  return f1(clipped_matches(predicted, wanted), total(predicted) + total(wanted));
}

int common_subsequence_length(const Words& prediction, const Words& reference) {
  std::vector<int> longest(reference.size() + 1);  // The LCS length for each prefix of the reference.
  for (const std::string& word : prediction) {
    int diagonal = 0;
    for (std::size_t i = 0; i < reference.size(); ++i) {
      const int length = word == reference[i] ? diagonal + 1 : std::max(longest[i], longest[i + 1]);
      diagonal = std::exchange(longest[i + 1], length);
    }
  }
  return longest.back();
}

double rouge_l(const Words& prediction, const Words& reference) {
  return f1(common_subsequence_length(prediction, reference),
            static_cast<double>(prediction.size() + reference.size()));
}

}  // namespace kgtrain
