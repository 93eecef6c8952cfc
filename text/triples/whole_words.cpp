#include "text/triples/whole_words.h"

#include <algorithm>
#include <array>

#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::array kEnglishWords{"a",   "an", "and", "are", "as",  "at", "be", "by",
                                   "for", "he", "her", "his", "in",  "is", "it", "its",
                                   "of",  "on", "or",  "she", "the", "to", "was"};

bool splits_word(std::string_view text, std::size_t position) {
  if (position == 0 || position == text.size()) return false;
  const std::size_t start = position - std::min<std::size_t>(position, 4);
  return characters(text.substr(start, position - start)).back().is_in_word() &&
         characters(text.substr(position, 4)).front().is_in_word();
}

// The longest entry whose key `rest` starts with and that does not end inside a word.
const WordReplacements::value_type* longest_at(std::string_view rest, const WordReplacements& replacements) {
  const WordReplacements::value_type* longest = nullptr;
  for (auto entry = replacements.lower_bound(std::string(1, rest[0]));
       entry != replacements.end() && entry->first[0] == rest[0]; ++entry) {
    // In sorted order, a later match is a longer one.
    if (rest.starts_with(entry->first) && !splits_word(rest, entry->first.size())) longest = &*entry;
  }
  return longest;
}

}  // namespace

std::string replace_words(std::string_view text, const WordReplacements& replacements) {
  if (replacements.empty()) return std::string(text);
  std::string result;
  for (std::size_t position = 0; position < text.size();) {
    const auto* match = longest_at(text.substr(position), replacements);
    if (match != nullptr && !splits_word(text, position)) {
      result += match->second;
      position += match->first.size();
    } else {
      result += text[position++];
    }
  }
  return result;
}

bool is_short_english_word(std::string_view word) {
  return std::ranges::find(kEnglishWords, lower_case(word)) != kEnglishWords.end();
}

}  // namespace kgtrain
