#include "text/corpus/leak_guard.h"

#include <algorithm>
#include <set>

namespace kgtrain {

void LeakGuard::add_reference(std::string_view text) {
  references_.insert(joined_words(words_of(text)));
  for (const std::string_view sentence : sentences_of(text))
    references_.insert(joined_words(words_of(sentence)));
}

void LeakGuard::add_set(const std::vector<std::string>& concepts) {
  std::vector<int> numbers;
  for (const std::string& text : concepts) {
    const auto [entry, is_new] = concept_numbers_.try_emplace(text, concept_numbers_.size());
    numbers.push_back(entry->second);
    if (!is_new) continue;
    for (const std::string& form : terms_of_concept(text))
      concepts_of_form_.emplace(forms_.add(form), entry->second);
  }
  std::ranges::sort(numbers);
  // The concept that came last tends to be the rarest, so a sentence meets few sets.
  sets_by_last_concept_.emplace(numbers.back(), numbers);
}

bool LeakGuard::equals_reference(const Words& sentence) const {
  return references_.contains(joined_words(sentence));
}

bool LeakGuard::holds_set(const Words& sentence) const {
  std::set<int> present;
  for (const TermMention& mention : forms_.mentions(sentence)) {
    for (auto [entry, end] = concepts_of_form_.equal_range(mention.term); entry != end; ++entry)
      present.insert(entry->second);
  }
  return std::ranges::any_of(present, [&](int number) {
    const auto [first, end] = sets_by_last_concept_.equal_range(number);
    return std::any_of(first, end,
                       [&](const auto& set) { return std::ranges::includes(present, set.second); });
  });
}

}  // namespace kgtrain
