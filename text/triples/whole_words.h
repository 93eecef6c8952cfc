#pragma once

#include <map>
#include <string>
#include <string_view>

namespace kgtrain {

using WordReplacements = std::map<std::string, std::string>;

// Replaces each key that neither starts nor ends inside a word, the longest first. No key is empty.
std::string replace_words(std::string_view text, const WordReplacements& replacements);

// Whether a model writes this word of its own accord, so that it cannot stand for part of a name: "thé" must
// not put an accent on every "the".
bool is_short_english_word(std::string_view word);

}  // namespace kgtrain
