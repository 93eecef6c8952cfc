#include "text/tokenizers/normalisers.h"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include "text/icu_status.h"
#include "text/tokenizers/character_map.h"
#include "text/tokenizers/text_pattern.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

Normaliser unicode_form(const std::string& form) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser =
      icu::Normalizer2::getInstance(nullptr, form.starts_with("NFK") ? "nfkc" : "nfc",
                                    form.ends_with('C') ? UNORM2_COMPOSE : UNORM2_DECOMPOSE, status);
  check(status);
  return [normaliser](std::string_view text) {
    std::string result;
    icu::StringByteSink<std::string> sink(&result);
    UErrorCode outcome = U_ZERO_ERROR;
    normaliser->normalizeUTF8(0, text, sink, nullptr, outcome);
    check(outcome);
    return result;
  };
}

Normaliser strip_spaces(bool left, bool right) {
  return [left, right](std::string_view text) {
    const std::string_view inner = trimmed(text);
    if (inner.empty()) return std::string(left || right ? inner : text);
    return std::string(left ? inner.begin() : text.begin(), right ? inner.end() : text.end());
  };
}

Normaliser normalisers_in_turn(const TokenizerPart& list) {
  std::vector<Normaliser> steps;
  for (const TokenizerPart& item : list.items()) steps.push_back(read_normaliser(item));
  return [steps = std::move(steps)](std::string_view text) {
    std::string result(text);
    for (const Normaliser& step : steps) result = step(result);
    return result;
  };
}

}  // namespace

Normaliser read_normaliser(const TokenizerPart& part) {
  const std::string type = part["type"].text();
  if (type == "Sequence") return normalisers_in_turn(part["normalizers"]);
  if (type == "NFC" || type == "NFD" || type == "NFKC" || type == "NFKD") return unicode_form(type);
  if (type == "Precompiled") return read_character_map(part["precompiled_charsmap"]);
  if (type == "Strip") return strip_spaces(part["strip_left"].flag(true), part["strip_right"].flag(true));
  if (type == "Replace") {
    return [pattern = read_pattern(part["pattern"]), content = part["content"].text()](
               std::string_view text) { return replaced(text, pattern, content); };
  }
  if (type == "Prepend") {
    return [prefix = part["prepend"].text()](std::string_view text) {
      return text.empty() ? std::string() : prefix + std::string(text);
    };
  }
  part.unsupported(fmt::format("the normalizer '{}'", type));
}

}  // namespace kgtrain
