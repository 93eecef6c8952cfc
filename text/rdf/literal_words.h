#pragma once

#include <string>
#include <string_view>

namespace kgtrain {

// On one line, trimmed, and with its accents composed.
std::string plain_text(std::string_view value);

struct LiteralWords {
  std::string text;
  bool lost_datatype = false;  // It is a number whose datatype may be a unit, but is none that we know.
};

// A literal as a person would write it: "7.355E2" is 735.5, midnight is left off a date, and a unit follows
// its number. A value that does not fit its datatype stays as it is. `datatype_label` may be empty.
LiteralWords literal_words(std::string_view value, std::string_view datatype,
                           std::string_view datatype_label);

}  // namespace kgtrain
