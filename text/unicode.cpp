#include "text/unicode.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "text/icu_status.h"

namespace kgtrain {
namespace {

Character first_character(std::string_view text) {
  std::size_t length = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
  U8_NEXT_OR_FFFD(reinterpret_cast<const std::uint8_t*>(text.data()), length, text.size(), code);
  return {static_cast<char32_t>(code), text.substr(0, length)};
}

Character last_character(std::string_view text) {
  std::size_t start = text.size() - 1;
  while (start > 0 && U8_IS_TRAIL(text[start])) --start;
  return {first_character(text.substr(start)).code, text.substr(start)};
}

bool has_category(char32_t code, std::uint32_t mask) { return (U_GET_GC_MASK(code) & mask) != 0; }

std::vector<std::string_view> runs_of(std::string_view text, bool (*belongs)(const Character&)) {
  std::vector<std::string_view> runs;
  bool in_run = false;
  for (const Character& character : characters(text)) {
    const bool was_in_run = std::exchange(in_run, belongs(character));
    if (in_run && !was_in_run) runs.push_back(character.bytes);
    if (in_run) runs.back() = {runs.back().begin(), character.bytes.end()};
  }
  return runs;
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string lower_case(std::string_view text) {
  std::string lower;
  if (is_ascii(text)) {
    lower = text;
    for (char& letter : lower) {
      if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
  }
  icu::StringByteSink<std::string> sink(&lower);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, status);
  check(status);
  return composed(lower);
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = icu::Normalizer2::getNFCInstance(status);
  check(status);
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  normaliser->normalizeUTF8(0, text, sink, nullptr, status);
  check(status);
  return result;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && first_character(text).is_space()) {
    text.remove_prefix(first_character(text).bytes.size());
  }
  while (!text.empty() && last_character(text).is_space())
    text.remove_suffix(last_character(text).bytes.size());
  return text;
}

std::vector<std::string_view> split_words(std::string_view text) {
  return runs_of(text, [](const Character& character) { return !character.is_space(); });
}

std::string on_one_line(std::string_view text) { return fmt::to_string(fmt::join(split_words(text), " ")); }

std::vector<std::string> letter_runs(std::string_view text) {
  const auto runs = runs_of(text, [](const Character& character) { return character.is_in_word(); });
  return {runs.begin(), runs.end()};
}

std::vector<std::string_view> split_fields(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> fields;
  while (true) {
    const std::size_t end = text.find(separator);
    fields.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return fields;
    text.remove_prefix(end + separator.size());
  }
}

bool Character::is_space() const { return u_isUWhiteSpace(code); }
bool Character::is_letter() const { return has_category(code, U_GC_L_MASK); }
bool Character::is_number() const { return has_category(code, U_GC_N_MASK); }
bool Character::is_upper() const { return has_category(code, U_GC_LU_MASK); }
bool Character::is_lower() const { return has_category(code, U_GC_LL_MASK); }
bool Character::is_in_word() const { return has_category(code, U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK); }

std::vector<Character> characters(std::string_view text) {
  std::vector<Character> result;
  result.reserve(text.size());
  while (!text.empty()) {
    result.push_back(first_character(text));
    text.remove_prefix(result.back().bytes.size());
  }
  return result;
}

}  // namespace kgtrain
