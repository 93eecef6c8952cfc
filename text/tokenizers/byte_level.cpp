#include "text/tokenizers/byte_level.h"

#include <algorithm>
#include <array>

#include "base/io/utf8.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// The vocabulary writes each byte as a visible character: itself if it is one, else the next from U+0100.
constexpr std::array<char32_t, 256> visible_characters() {
  std::array<char32_t, 256> visible{};
  char32_t spare = 0x100;
  for (char32_t byte = 0; byte < 256; ++byte) {
    visible[byte] = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte != 0xad) ? byte : spare++;
  }
  return visible;
}

constexpr std::array kVisible = visible_characters();

// By a visible character's code; -1 for the other codes.
constexpr auto kByteOfVisible = [] {
  std::array<int, std::ranges::max(kVisible) + 1> bytes{};
  bytes.fill(-1);
  for (int byte = 0; byte < 256; ++byte) bytes[kVisible[byte]] = byte;
  return bytes;
}();

enum class Kind { kLetter, kNumber, kSpace, kOther };

Kind kind_of(const Character& character) {
  if (character.is_letter()) return Kind::kLetter;
  if (character.is_number()) return Kind::kNumber;
  return character.is_space() ? Kind::kSpace : Kind::kOther;
}

// How many characters GPT-2's pattern takes from the start of `rest`, whose bytes are `bytes`:
//   's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
std::size_t word_length(std::span<const Character> rest, std::string_view bytes) {
  if (bytes[0] == '\'') {
    for (const std::string_view ending : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}) {
      if (bytes.starts_with(ending)) return ending.size();
    }
  }
  std::size_t end = rest[0].code == ' ' && rest.size() > 1 ? 1 : 0;
  const Kind kind = kind_of(rest[end]);
  while (end < rest.size() && kind_of(rest[end]) == kind) ++end;
  // The last space of a run is left for the next word.
  return kind == Kind::kSpace && end > 1 && end < rest.size() ? end - 1 : end;
}

// An added token may have other characters, and then stands for itself.
std::string bytes_of(const std::string& token) {
  std::string bytes;
  for (const Character& character : characters(token)) {
    if (character.code >= kByteOfVisible.size() || kByteOfVisible[character.code] < 0) return token;
    bytes += static_cast<char>(kByteOfVisible[character.code]);
  }
  return bytes;
}

}  // namespace

std::string visible_bytes(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) append_utf8(text, kVisible[byte]);
  return text;
}

void ByteLevelWords::operator()(const TextPiece& piece, std::vector<TextPiece>& words) const {
  const std::string spaced = add_prefix_space && !piece.text.starts_with(' ') ? " " + piece.text : piece.text;
  if (!split) return words.push_back({visible_bytes(spaced), piece.opens_text});
  std::string_view text = spaced;
  const std::vector<Character> all = characters(text);
  for (std::span<const Character> rest = all; !rest.empty();) {
    const std::size_t length = word_length(rest, text);
    const std::string_view word(text.begin(), rest[length - 1].bytes.end());
    words.push_back({visible_bytes(word), piece.opens_text && rest.size() == all.size()});
    rest = rest.subspan(length);
    text.remove_prefix(word.size());
  }
}

std::vector<std::string> decode_byte_level(const std::vector<std::string>& tokens) {
  std::string bytes;
  for (const std::string& token : tokens) bytes += bytes_of(token);
  // A model can stop in the middle of a character.
  std::string text;
  for (const Character& character : characters(bytes)) append_utf8(text, character.code);
  return {text};
}

}  // namespace kgtrain
