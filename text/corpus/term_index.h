#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "text/corpus/segments.h"

namespace kgtrain {

// Words [begin, end) of a sentence are a term.
struct TermMention {
  std::int32_t term = 0;
  int begin = 0;
  int end = 0;
};

// Numbers terms of one or more words, written as joined_words() does, and finds them in sentences.
class TermIndex {
 public:
  TermIndex() = default;
  explicit TermIndex(const std::vector<std::string>& terms);

  // A term that is there already keeps its number.
  std::int32_t add(const std::string& term);
  std::optional<std::int32_t> find(const std::string& term) const;
  const std::vector<std::string>& terms() const { return terms_; }

  // All of them, overlapping ones too, by their start and then their end.
  std::vector<TermMention> mentions(const Words& words) const;

 private:
  std::vector<std::string> terms_;
  std::unordered_map<std::string, std::int32_t> numbers_;
  int most_words_ = 0;
};

// The terms by which a sentence can mention the concept: its inflected forms, the lemma first.
std::vector<std::string> terms_of_concept(std::string_view text);

}  // namespace kgtrain
