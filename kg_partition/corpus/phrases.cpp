#include "kg_partition/corpus/phrases.h"

#include <algorithm>

#include "base/keyed_random.h"

namespace kgtrain {

std::span<const CountedPhrase> phrases_between(std::span<const CountedPhrase> sorted, std::int32_t form,
                                               std::int32_t next) {
  return std::ranges::equal_range(sorted, std::pair(form, next), {}, [](const CountedPhrase& row) {
    return std::pair(row.phrase.form, row.phrase.next);
  });
}

std::vector<LinkingPhrase> CorpusTerms::phrases_of(const Words& sentence) const {
  std::vector<std::int32_t> numbers;
  for (const std::string& word : sentence)
    numbers.push_back(words.find(word).value_or(LinkingPhrase::kNoWord));
  std::vector<LinkingPhrase> phrases;
  const auto add = [&](std::int32_t form, std::int32_t next, int begin, int end) {
    if (end < begin || end - begin > kMostLinkWords) return;
    std::copy(numbers.begin() + begin, numbers.begin() + end, phrases.emplace_back(form, next).link.begin());
  };
  const std::vector<TermMention> mentions = forms.mentions(sentence);
  for (auto mention = mentions.begin(); mention != mentions.end(); ++mention) {
    add(mention->term, kMentioned, 0, 0);
    add(mention->term, kOpening, 0, mention->begin);
    add(mention->term, kEnding, mention->end, static_cast<int>(sentence.size()));
    for (auto next = mention + 1; next != mentions.end() && next->begin <= mention->end + kMostLinkWords;
         ++next)
      add(mention->term, next->term, mention->end, next->begin);
  }
  return phrases;
}

std::string CorpusTerms::text_of_link(const LinkingPhrase& phrase) const {
  Words link;
  for (const std::int32_t word : phrase.link) {
    if (word != LinkingPhrase::kNoWord) link.push_back(words.terms().at(word));
  }
  return joined_words(link);
}

std::int64_t sentence_hash(const Words& sentence) {
  return static_cast<std::int64_t>(RandomKey(0).with(joined_words(sentence)).bits(0) >> 1);
}

}  // namespace kgtrain
