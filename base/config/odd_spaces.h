#pragma once

#include <string_view>

#include "base/error.h"

// Text from a web page or a word processor has characters that look like a space, such as the no-break space.
// YAML takes them for letters.
namespace kgtrain {

// Whether one stands where YAML needs a space: at an end of `text`, beside a colon or before a comment.
bool has_odd_space_as_syntax(std::string_view text);

// If `text` has any, throws an InputError that names the first.
void reject_odd_spaces(std::string_view text, const Location& where);

}  // namespace kgtrain
