#include "text/corpus/segments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <memory>

#include "text/icu_status.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Breaks = std::unique_ptr<icu::BreakIterator>;

Breaks make_breaks(icu::BreakIterator* (*create)(const icu::Locale&, UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  Breaks breaks(create(icu::Locale("en@ss=standard"), status));  // So "Mr." ends no sentence.
  check(status);
  return breaks;
}

template <class Visit>
void for_each_segment(icu::BreakIterator& breaks, std::string_view text, const Visit& visit) {
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): ICU is given the size.
  const icu::LocalUTextPointer utf8(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  breaks.setText(utf8.getAlias(), status);
  check(status);
  for (int start = breaks.first(), end = breaks.next(); end != icu::BreakIterator::DONE;
       end = breaks.next()) {
    visit(text.substr(start, end - start));
    start = end;
  }
}

// Unicode would keep "street.a" and "dog_ball" whole.
std::string with_plain_separators(std::string text) {
  constexpr std::string_view kCurlyApostrophe = "’";
  for (std::size_t at = 0; (at = text.find(kCurlyApostrophe, at)) != std::string::npos;)
    text.replace(at, kCurlyApostrophe.size(), "'");
  std::ranges::replace_if(text, [](char mark) { return mark == '.' || mark == ':' || mark == '_'; }, ' ');
  return text;
}

// The last character before any closing quotes and brackets; a space if there is none.
Character last_mark(std::string_view text) {
  std::vector<Character> all = characters(text);
  const auto closes = [](char32_t code) {
    return u_getIntPropertyValue(static_cast<UChar32>(code), UCHAR_SENTENCE_BREAK) == U_SB_CLOSE;
  };
  while (!all.empty() && closes(all.back().code)) all.pop_back();
  return all.empty() ? Character{U' '} : all.back();
}

}  // namespace

std::vector<std::string_view> sentences_of(std::string_view paragraph) {
  thread_local const Breaks breaks = make_breaks(icu::BreakIterator::createSentenceInstance);
  std::vector<std::string_view> sentences;
  for_each_segment(*breaks, paragraph,
                   [&](std::string_view sentence) { sentences.push_back(trimmed(sentence)); });
  return sentences;
}

Words words_of(std::string_view sentence) {
  thread_local const Breaks breaks = make_breaks(icu::BreakIterator::createWordInstance);
  Words words;
  for_each_segment(*breaks, with_plain_separators(lower_case(sentence)), [&](std::string_view word) {
    if (breaks->getRuleStatus() == UBRK_WORD_NONE) return;
    const bool is_possessive = word.size() > 2 && word.ends_with("'s");
    words.emplace_back(word.substr(0, word.size() - (is_possessive ? 2 : 0)));
    if (is_possessive) words.emplace_back("'s");
  });
  return words;
}

std::string joined_words(std::span<const std::string> words) { return fmt::to_string(fmt::join(words, " ")); }

bool ends_sentence(std::string_view text) {
  return u_hasBinaryProperty(static_cast<UChar32>(last_mark(text).code), UCHAR_S_TERM) != 0;
}

std::string punctuated(std::string_view sentence) {
  std::string text(trimmed(sentence));
  if (text.empty()) return text;
  if (text.ends_with(" .") || text.ends_with(" !") || text.ends_with(" ?")) text.erase(text.size() - 2, 1);
  if (last_mark(text).is_in_word()) text += '.';
  const std::vector<Character> first_word = characters(split_words(text).front());
  if (std::ranges::any_of(first_word, &Character::is_upper)) return text;  // Such as "iPhone".
  std::string capital;
  icu::UnicodeString(u_totitle(static_cast<UChar32>(first_word.front().code))).toUTF8String(capital);
  return text.replace(0, first_word.front().bytes.size(), capital);
}

}  // namespace kgtrain
