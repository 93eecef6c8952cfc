#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/tensor.h"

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

// The pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separators);

// Empty unless the whole field is a finite number.
std::optional<float> parse_number(std::string_view field);

// Strings are stored as bytes, with a line feed after each.
Tensor lines_to_tensor(const std::vector<std::string>& lines);
std::vector<std::string> tensor_to_lines(const Tensor& bytes);

}  // namespace kgtrain
