#include "kg_partition/terms.h"

#include <algorithm>

#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {

std::string term_of(std::string_view text) {
  std::string term;
  // Text from a web page has no-break spaces.
  for (const std::string_view word : is_ascii(text) ? pieces_between(text, " \t\r\n") : split_words(text)) {
    if (!term.empty()) term += '_';
    term += word;
  }
  return lower_case(term);
}

std::string text_of(std::string_view term) {
  std::string text(term);
  std::ranges::replace(text, '_', ' ');
  return text;
}

}  // namespace kgtrain
