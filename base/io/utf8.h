#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kgtrain {

// The length of the longest prefix of `text` that is valid UTF-8.
std::size_t valid_utf8_prefix(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

}  // namespace kgtrain
