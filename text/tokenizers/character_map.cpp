#include "text/tokenizers/character_map.h"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <unicode/brkiter.h>

#include <cstring>

#include "base/io/utf8.h"
#include "text/icu_status.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

std::string from_base64(const TokenizerPart& part) {
  namespace iterators = boost::archive::iterators;
  using Bytes = iterators::transform_width<iterators::binary_from_base64<std::string::const_iterator>, 8, 6>;
  const std::string text = part.text();
  const std::size_t digits =
      std::min(text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"),
               text.size());
  if (text.size() % 4 != 0 || text.find_first_not_of('=', digits) != std::string::npos)
    part.reject("is not base64");
  std::string bytes(Bytes(text.begin()), Bytes(text.end()));
  bytes.resize(digits * 6 / 8);
  return bytes;
}

std::vector<std::string_view> graphemes(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  check(status);
  breaks->setText(utf8.getAlias(), status);
  check(status);
  std::vector<std::string_view> all;
  for (int start = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
       end = breaks->next()) {
    all.push_back(text.substr(start, end - start));
    start = end;
  }
  return all;
}

// The bytes are the trie's size, a double-array trie in Darts' layout, and the replacements, each ended by 0.
class CharacterMap {
 public:
  explicit CharacterMap(const TokenizerPart& part) {
    const std::string bytes = from_base64(part);
    std::uint32_t size = 0;
    if (bytes.size() >= sizeof(size)) std::memcpy(&size, bytes.data(), sizeof(size));
    if (size == 0 || size % sizeof(size) != 0 || size > bytes.size() - sizeof(size))
      part.reject("is cut short or damaged");
    units_.resize(size / sizeof(size));
    std::memcpy(units_.data(), bytes.data() + sizeof(size), size);
    replacements_ = bytes.substr(sizeof(size) + size);
    if (valid_utf8_prefix(replacements_) != replacements_.size()) part.reject("is cut short or damaged");
  }

  std::string operator()(std::string_view text) const {
    constexpr std::size_t kLongestWhole = 5;
    std::string result;
    for (const std::string_view grapheme : graphemes(text)) {
      if (const char* whole = grapheme.size() <= kLongestWhole ? replacement_of(grapheme) : nullptr) {
        result += whole;
        continue;
      }
      for (const Character& character : characters(grapheme)) {
        const char* replacement = replacement_of(character.bytes);
        result += replacement != nullptr ? replacement : character.bytes;
      }
    }
    return result;
  }

 private:
  static std::uint32_t offset_of(std::uint32_t unit) { return (unit >> 10U) << ((unit & 0x200U) >> 6U); }

  // Of the shortest rule that `key` starts with; null if there is none.
  const char* replacement_of(std::string_view key) const {
    constexpr std::uint32_t kIsValue = 1U << 31U, kLabel = kIsValue | 0xffU, kHasValue = 0x100U;
    std::uint32_t node = offset_of(units_[0]);
    for (const unsigned char byte : key) {
      node ^= byte;
      if (byte == 0 || node >= units_.size() || (units_[node] & kLabel) != byte) break;
      const std::uint32_t unit = units_[node];
      node ^= offset_of(unit);
      if ((unit & kHasValue) == 0 || node >= units_.size()) continue;
      const std::uint32_t start = units_[node] & ~kIsValue;
      return start < replacements_.size() ? &replacements_[start] : nullptr;
    }
    return nullptr;
  }

  std::vector<std::uint32_t> units_;
  std::string replacements_;
};

}  // namespace

Normaliser read_character_map(const TokenizerPart& part) { return CharacterMap(part); }

}  // namespace kgtrain
