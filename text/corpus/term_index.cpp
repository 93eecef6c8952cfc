#include "text/corpus/term_index.h"

#include <algorithm>

#include "text/english/inflection.h"

namespace kgtrain {

TermIndex::TermIndex(const std::vector<std::string>& terms) {
  for (const std::string& term : terms) add(term);
}

std::int32_t TermIndex::add(const std::string& term) {
  const auto [entry, is_new] = numbers_.try_emplace(term, terms_.size());
  if (is_new) terms_.push_back(term);
  most_words_ = std::max(most_words_, 1 + static_cast<int>(std::ranges::count(term, ' ')));
  return entry->second;
}

std::optional<std::int32_t> TermIndex::find(const std::string& term) const {
  const auto found = numbers_.find(term);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<TermMention> TermIndex::mentions(const Words& words) const {
  std::vector<TermMention> found;
  for (int begin = 0; begin < std::ssize(words); ++begin) {
    std::string text;
    for (int end = begin + 1; end <= std::min<int>(begin + most_words_, words.size()); ++end) {
      text += words[end - 1];
      if (const std::optional<std::int32_t> term = find(text)) found.push_back({*term, begin, end});
      text += ' ';
    }
  }
  return found;
}

std::vector<std::string> terms_of_concept(std::string_view text) {
  std::vector<std::string> terms;
  for (const std::string& form : inflected_forms(text)) {
    std::string term = joined_words(words_of(form));
    if (!term.empty() && std::ranges::count(terms, term) == 0) terms.push_back(std::move(term));
  }
  return terms;
}

}  // namespace kgtrain
