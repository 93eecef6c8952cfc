#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kgtrain {

bool is_ascii(std::string_view text);

// Lower case whatever the locale, with accents composed (NFC).
std::string lower_case(std::string_view text);

// With accents composed (NFC), so that equal-looking texts are equal.
std::string composed(std::string_view text);

// Without white space at either end; no-break spaces count.
std::string_view trimmed(std::string_view text);

// The runs of characters between white space.
std::vector<std::string_view> split_words(std::string_view text);

// With one space for each run of white space, line ends included.
std::string on_one_line(std::string_view text);

// The runs of letters and digits.
std::vector<std::string> letter_runs(std::string_view text);

// The pieces between occurrences of `separator`, trimmed; empty ones too.
std::vector<std::string_view> split_fields(std::string_view text, std::string_view separator);

struct Character {
  char32_t code = 0;  // U+FFFD for bytes that are not UTF-8.
  std::string_view bytes;

  bool is_space() const;
  bool is_letter() const;
  bool is_number() const;
  bool is_upper() const;
  bool is_lower() const;
  // A letter, a number or an accent on one.
  bool is_in_word() const;
};

// The characters of `text`, which must outlive them.
std::vector<Character> characters(std::string_view text);

}  // namespace kgtrain
