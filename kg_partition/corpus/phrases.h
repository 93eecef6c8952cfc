#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "text/corpus/term_index.h"

namespace kgtrain {

constexpr int kMostLinkWords = 4;

// What may stand in the place of a phrase's second form.
constexpr std::int32_t kMentioned = -3;  // Nothing: it counts the form's mentions.
constexpr std::int32_t kOpening = -2;    // The words come before the form, and start a sentence.
constexpr std::int32_t kEnding = -1;     // They come after it, and end one.

// Two concepts as a sentence inflects them, and the words between: "sits", "on the", "bench".
struct LinkingPhrase {
  static constexpr std::int32_t kNoWord = -1;

  std::int32_t form = 0;
  std::int32_t next = kMentioned;
  std::array<std::int32_t, kMostLinkWords> link{kNoWord, kNoWord, kNoWord, kNoWord};
  auto operator<=>(const LinkingPhrase&) const = default;
};

struct CountedPhrase {
  LinkingPhrase phrase;
  std::int64_t count = 0;
};

// `sorted` is in the order of its forms, and then of what follows them.
std::span<const CountedPhrase> phrases_between(std::span<const CountedPhrase> sorted, std::int32_t form,
                                               std::int32_t next);

// The numbering of a corpus, which every rank holds whole.
struct CorpusTerms {
  TermIndex words;  // In byte order.
  TermIndex forms;  // Of the graph's concepts.

  // One for each time that it occurs. The sentence is one of the corpus.
  std::vector<LinkingPhrase> phrases_of(const Words& sentence) const;
  std::string text_of_link(const LinkingPhrase& phrase) const;
};

// Tells a corpus's sentences apart by their words. It is not negative.
std::int64_t sentence_hash(const Words& sentence);

}  // namespace kgtrain
