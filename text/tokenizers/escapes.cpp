#include "text/tokenizers/escapes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "base/io/utf8.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::string_view kEscapeStart = "&#";

// Between other words, since tokenizers treat the spaces at a text's ends differently.
bool comes_back(const Tokenizer& tokenizer, std::string_view text) {
  const std::string framed = fmt::format("1 {} 1", text);
  return tokenizer.decode(tokenizer.encode(framed)).ends_with(framed);
}

template <class IsKept>
std::string with_escapes(std::string_view word, const IsKept& is_kept) {
  std::string result;
  for (const Character& character : characters(word)) {
    const bool opens_escape = std::string_view(character.bytes.begin(), word.end()).starts_with(kEscapeStart);
    if (!opens_escape && is_kept(character)) {
      result += character.bytes;
    } else {
      result += fmt::format("{}{};", kEscapeStart, static_cast<std::uint32_t>(character.code));
    }
  }
  return result;
}

std::string wholly_escaped(std::string_view word) {
  return with_escapes(word, [](const Character& /*any*/) { return false; });
}

// Characters that survive alone may still be lost together: to a normaliser, or as an added token.
std::string escaped_word(const Tokenizer& tokenizer, std::string_view word) {
  if (can_write(tokenizer, word)) return std::string(word);
  const std::string partly =
      with_escapes(word, [&](const Character& character) { return comes_back(tokenizer, character.bytes); });
  return comes_back(tokenizer, partly) ? partly : wholly_escaped(word);
}

std::vector<std::string_view> between_blanks(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(kBlanks); start != std::string_view::npos;) {
    words.push_back(text.substr(start, text.find_first_of(kBlanks, start) - start));
    start = text.find_first_not_of(kBlanks, start + words.back().size());
  }
  return words;
}

}  // namespace

bool can_write(const Tokenizer& tokenizer, std::string_view text) {
  return text.find(kEscapeStart) == std::string_view::npos && comes_back(tokenizer, text);
}

bool can_escape(const Tokenizer& tokenizer) { return comes_back(tokenizer, "&#01234;&#56789;"); }

std::string escaped(const Tokenizer& tokenizer, std::string_view text) {
  if (can_write(tokenizer, text) || !can_escape(tokenizer)) return std::string(text);
  if (text.find(kEscapeStart) != std::string_view::npos) {
    std::string guarded = with_escapes(text, [](const Character& /*any*/) { return true; });
    if (comes_back(tokenizer, guarded)) return guarded;
  }
  const std::vector<std::string_view> words = between_blanks(text);
  std::vector<std::string> written;
  written.reserve(words.size());
  for (const std::string_view word : words) written.push_back(escaped_word(tokenizer, word));
  // An added token may span words.
  if (!comes_back(tokenizer, fmt::to_string(fmt::join(written, " "))))
    std::ranges::transform(words, written.begin(), wholly_escaped);
  return fmt::to_string(fmt::join(written, " "));
}

std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t at = text.find(kEscapeStart); at != std::string_view::npos; at = text.find(kEscapeStart)) {
    result += text.substr(0, at);
    text.remove_prefix(at + kEscapeStart.size());
    std::uint32_t code = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), code);
    const std::size_t digits = end - text.data();
    const bool is_character = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    if (error == std::errc() && is_character && text.substr(digits).starts_with(';')) {
      append_utf8(result, code);
      text.remove_prefix(digits + 1);
    } else {
      result += kEscapeStart;  // A model can write anything.
    }
  }
  return result.append(text);
}

}  // namespace kgtrain
