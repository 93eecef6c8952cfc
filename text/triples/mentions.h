#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "text/triples/triple.h"

// Where a text names a graph's subjects and objects.
namespace kgtrain {

// Words in lower-case ASCII, without punctuation. A number or a date is one word, its value: "1,200.50" is
// "1200.5", and "5th of May, 1990" is "1990-5-5".
using Phrase = std::vector<std::string>;
Phrase phrase_of(std::string_view text);

// The same with a date's parts apart, and its month's name after them too.
Phrase words_and_months(std::string_view text);

// "5 May 1990" and "May 5, 1990" for "1990-05-05"; none for a label that is no such date.
std::vector<std::string> date_in_words(std::string_view label);

// The subjects and objects, each once, in their order.
std::vector<std::string> entities_of(const Triples& triples);

// An entity's words in full, without a closing parenthesis, and up to the first comma.
std::array<std::string, 3> labels_of(std::string_view entity);

// Those labels as phrases. None is empty.
std::vector<Phrase> names_of(std::string_view entity);

// Whether the text has a name of this entity.
bool names_entity(std::string_view text, const std::string& entity);

// The subjects and objects, each once, of which the text has no name. Here a name includes its signs, so "28"
// does not name "-28", and names that fold alike must be spelled as they are.
std::vector<std::string> missing_entities(std::string_view text, const Triples& triples);

}  // namespace kgtrain
