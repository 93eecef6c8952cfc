#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Sentences and words, by Unicode's rules for their boundaries.
namespace kgtrain {

using Words = std::vector<std::string>;

// Trimmed parts of `paragraph`.
std::vector<std::string_view> sentences_of(std::string_view paragraph);

// In lower case and without punctuation. A possessive 's is a word of its own.
Words words_of(std::string_view sentence);

// With a space between each two, so that equal words give equal text.
std::string joined_words(std::span<const std::string> words);

// With a capital at its start and a full stop at its end, where it lacks them.
std::string punctuated(std::string_view sentence);

// Whether its last mark, before any closing quotes and brackets, ends a sentence.
bool ends_sentence(std::string_view text);

}  // namespace kgtrain
