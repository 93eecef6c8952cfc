#include "base/io/text_input.h"

#include "base/io/json_input.h"
#include "tests/support/input_files.h"

namespace kgtrain {
namespace {

using namespace std::string_literals;
using TextInput = InputFiles;

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

// From `printf 'ab\n' | gzip -n`.
const std::string kGzipped = "\x1f\x8b\x08\0\0\0\0\0\0\x03\x4b\x4c\xe2\x02\0\x3e\x98\x4a\x01\x03\0\0\0"s;

TEST_F(TextInput, EverySavedFormGivesTheSameLines) {
  for (const std::string& bytes :
       {"one é\n\n𝄞\n"s, "one é\n\n𝄞"s, "one é\r\n\r\n𝄞\r\n"s, "one é\r\r𝄞\r"s, "\xef\xbb\xbfone é\n\n𝄞\n"s,
        utf16(u"\ufeffone é\r\n\r\n𝄞", false), utf16(u"\ufeffone é\n\n𝄞\n", true),
        utf16(u"one é\n\n𝄞", false), utf16(u"one é\n\n𝄞", true)}) {
    EXPECT_EQ(read_text(write("f", bytes)), "one é\n\n𝄞\n");
  }
  EXPECT_EQ(read_text(write("f", "")), "");
}

TEST_F(TextInput, TheMarkOfUtf7IsPlainText) { EXPECT_EQ(read_text(write("f", "+/v8-a")), "+/v8-a\n"); }

TEST_F(TextInput, InvalidUtf16SpoilsOnlyItsOwnLine) {
  // The lengths put the lone surrogate on either side of the end of a piece of 64 KiB.
  for (std::size_t length = 32'764; length < 32'770; ++length) {
    for (const bool big_endian : {false, true}) {
      for (const char16_t lone : {u'\xd800', u'\xdc00'}) {
        const auto file =
            write("f", utf16(u"\ufeff" + std::u16string(length, u'a') + lone + u"\n𝄞\n", big_endian));
        EXPECT_INPUT_ERROR(read_text(file), "f:1: invalid UTF-8 at byte " + std::to_string(length + 1));
        LineReader lines(file);
        EXPECT_TRUE(lines.skip(1));
        EXPECT_EQ(lines.rest(), "𝄞\n");
      }
    }
  }
  EXPECT_INPUT_ERROR(read_text(write("f", utf16(u"\ufeffa\nb\xd800", true))), "f:2: invalid UTF-8 at byte 2");
}

TEST_F(TextInput, CharactersAndLinesCrossBufferEnds) {
  std::string narrow;
  std::u16string wide = u"\ufeff";
  for (int line = 0; line < 70'000; ++line) {
    narrow += "a𝄞é\r\n";
    wide += u"a𝄞\r\n";
  }
  for (const auto& [bytes, expected] : {std::pair(narrow, "a𝄞é"), std::pair(utf16(wide, false), "a𝄞")}) {
    LineReader lines(write("f", bytes));
    for (std::string line; lines.next(line);) ASSERT_EQ(line, expected);
    EXPECT_EQ(lines.location().line, 70'000);
  }
}

TEST_F(TextInput, GzipIsFoundByContentAndMustBeWhole) {
  EXPECT_EQ(read_text(write("f.txt", kGzipped + kGzipped)), "ab\nab\n");
  EXPECT_EQ(read_text(write("f.gz", "plain")), "plain\n");
  for (std::size_t size = 2; size < kGzipped.size(); ++size) {
    EXPECT_INPUT_ERROR(read_text(write("f", kGzipped.substr(0, size))), "f: the gzip data is cut short");
  }
  std::string damaged = kGzipped;
  damaged[15] ^= 1;
  EXPECT_INPUT_ERROR(read_text(write("f", damaged)), "f: the gzip data is damaged");
}

TEST_F(TextInput, InvalidTextIsRefusedWithItsLine) {
  for (const char* bad :
       {"\xe9 ", "\xc3", "\xc0\xaf", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\x80"}) {
    EXPECT_INPUT_ERROR(read_text(write("f", "fine\n123456789"s + bad)), "f:2: invalid UTF-8 at byte 10");
  }
  EXPECT_INPUT_ERROR(read_text(write("f", utf16(u"\ufeffa\nb\xd800 ", false))), "f:2: invalid UTF-8");
  EXPECT_INPUT_ERROR(read_text(write("f", utf16(u"\ufeffa\nb", false) + "c")), "f:2: invalid UTF-8");
  EXPECT_INPUT_ERROR(read_text(write("f", "fine\nPK\0"s)), "f:2: this is not text");
}

TEST_F(TextInput, LinesHaveALimit) {
  const std::string longest(kMaxLineBytes, 'a');
  EXPECT_EQ(read_text(write("f", longest)).size(), kMaxLineBytes + 1);
  EXPECT_INPUT_ERROR(read_text(write("f", "\na" + longest)), "f:2: the line is longer than 16 MiB");
}

TEST_F(TextInput, JsonErrorsHaveTheirLine) {
  EXPECT_INPUT_ERROR(read_json_object(write("f", "{\n\"a\": 1,\n  x}")), "f:3: invalid JSON at column 3");
  EXPECT_INPUT_ERROR(read_json_object(write("f", "")), "f:1: invalid JSON");
  EXPECT_INPUT_ERROR(read_json_object(write("f", "[]")), "expected a JSON object");
  EXPECT_INPUT_ERROR(read_json_object(write("f", "{\"a\": 1e999}")), "too large");
  const std::string deep = "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
  EXPECT_INPUT_ERROR(read_json_object(write("f", deep)), "nested more than 64 deep");
  const std::string brackets = "\\\"" + std::string(100, '[');
  EXPECT_EQ(read_json_object(write("f", "{\"a\": \"" + brackets + "\"}"))["a"], brackets.substr(1));
}

}  // namespace
}  // namespace kgtrain
