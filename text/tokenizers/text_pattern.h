#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizers/tokenizer_part.h"

namespace kgtrain {

// Finds its matches in a text, from left to right and without overlap.
using TextPattern = std::function<std::vector<std::string_view>(std::string_view text)>;

// `literal` is not empty.
TextPattern literal_pattern(const std::string& literal);
// From {"String": ...} or {"Regex": ...}.
TextPattern read_pattern(const TokenizerPart& part);

std::string replaced(std::string_view text, const TextPattern& pattern, std::string_view replacement);

}  // namespace kgtrain
