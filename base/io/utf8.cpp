#include "base/io/utf8.h"

#include <unicode/utf8.h>

#include <cstdint>
#include <cstring>

namespace kgtrain {
namespace {

bool eight_ascii_bytes(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return (word & 0x8080808080808080) == 0;
}

}  // namespace

std::size_t valid_utf8_prefix(std::string_view text) {
  const char* const bytes = text.data();
  std::size_t valid = 0;
  while (valid < text.size()) {
    // ICU reads a byte at a time, and a graph's file can be gigabytes of mostly ASCII.
    if (valid + 8 <= text.size() && eight_ascii_bytes(bytes + valid)) {
      valid += 8;
      continue;
    }
    std::size_t next = valid;
    UChar32 code_point = 0;
    U8_NEXT(bytes, next, text.size(), code_point);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro.
    if (code_point < 0) break;
    valid = next;
  }
  return valid;
}

void append_utf8(std::string& text, char32_t code_point) {
  char bytes[U8_MAX_LENGTH];
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code_point);
  text.append(bytes, length);
}

}  // namespace kgtrain
