#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kgtrain {

// Parts of speech, one bit each.
using Tags = std::uint8_t;
constexpr Tags kNoun = 1;
constexpr Tags kVerb = 2;
constexpr Tags kAdjective = 4;
constexpr Tags kAdverb = 8;

// A node's name as ConceptNet spells it: lower case, with `_` between words.
std::string term_of(std::string_view text);
// The reverse, with spaces.
std::string text_of(std::string_view term);

}  // namespace kgtrain
