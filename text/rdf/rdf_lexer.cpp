#include "text/rdf/rdf_lexer.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/io/utf8.h"

namespace kgtrain {
namespace {

constexpr std::size_t kLexerPieceBytes = std::size_t{1} << 16;

bool is_ascii_digit(char32_t code) { return code >= '0' && code <= '9'; }
bool is_ascii_letter(char32_t code) { return (code | 0x20) >= 'a' && (code | 0x20) <= 'z'; }
bool is_hex_digit(char byte) {
  return is_ascii_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'f');
}

// The grammar's PN_CHARS_BASE.
bool starts_prefix(char32_t code) {
  if (code < 0x80) return is_ascii_letter(code);
  constexpr std::array<std::pair<char32_t, char32_t>, 12> kRanges{{{0xc0, 0xd6},
                                                                   {0xd8, 0xf6},
                                                                   {0xf8, 0x2ff},
                                                                   {0x370, 0x37d},
                                                                   {0x37f, 0x1fff},
                                                                   {0x200c, 0x200d},
                                                                   {0x2070, 0x218f},
                                                                   {0x2c00, 0x2fef},
                                                                   {0x3001, 0xd7ff},
                                                                   {0xf900, 0xfdcf},
                                                                   {0xfdf0, 0xfffd},
                                                                   {0x10000, 0xeffff}}};
  return std::ranges::any_of(kRanges,
                             [&](const auto& range) { return code >= range.first && code <= range.second; });
}

bool starts_label(char32_t code) { return starts_prefix(code) || code == '_' || is_ascii_digit(code); }

// The grammar's PN_CHARS.
bool continues_name(char32_t code) {
  return starts_label(code) || code == '-' || code == 0xb7 || (code >= 0x300 && code <= 0x36f) ||
         code == 0x203f || code == 0x2040;
}

bool fits_iri(char32_t code) {
  return code > ' ' && code != '<' && code != '>' && code != '"' && code != '{' && code != '}' &&
         code != '|' && code != '^' && code != '`' && code != '\\';
}

}  // namespace

RdfLexer::RdfLexer(PeekedText text) : name_(text.name()), bytes_(std::move(text).bytes()) {}

void RdfLexer::fail(std::int64_t line, const std::string& cause, const std::string& remedy) const {
  throw InputError({{name_, line}, cause, remedy});
}

bool RdfLexer::refill() {
  buffer_.erase(0, end_);
  at_ = end_ = 0;
  while (end_ == 0 && !ended_) {
    const std::size_t held = buffer_.size();
    if (held > kMaxLineBytes)
      fail(line_, fmt::format("the line is longer than {} MiB", kMaxLineBytes >> 20),
           "put one statement on each line");
    buffer_.resize(held + kLexerPieceBytes);
    const std::size_t count = bytes_->read({buffer_.data() + held, kLexerPieceBytes});
    buffer_.resize(held + count);
    ended_ = count < kLexerPieceBytes;
    // A last carriage return may be half of a line end.
    const std::size_t last = std::string_view(buffer_).substr(held, count - 1).find_last_of("\r\n");
    if (last != std::string_view::npos) end_ = held + last + 1;
    if (end_ > 0 && buffer_[end_] == '\n') ++end_;
  }
  if (ended_) end_ = buffer_.size();
  if (const std::size_t valid = valid_utf8_prefix({buffer_.data(), end_}); valid < end_) {
    for (; at_ < valid; ++at_) line_ += at_line_end() ? 1 : 0;
    fail(line_, "invalid UTF-8", "save the file as UTF-8, and unpack any archive other than gzip");
  }
  return end_ > 0;
}

char32_t RdfLexer::peek_character(std::size_t& length) const {
  length = 0;
  if (at_ == end_) return 0;
  UChar32 code = 0;
  U8_NEXT_UNSAFE(reinterpret_cast<const std::uint8_t*>(&buffer_[at_]), length, code);
  return code;
}

bool RdfLexer::skip_space(RdfToken& token) {
  token.follows_blank_line = false;
  std::int64_t filled_line = last_token_line_;
  while (at_ < end_ || refill()) {
    const char byte = buffer_[at_];
    if (at_line_end()) {
      token.follows_blank_line |= line_ > filled_line;
      ++line_;
    } else if (byte == '#') {
      filled_line = line_;
      while (at_ + 1 < end_ && peek(1) != '\n' && peek(1) != '\r') ++at_;
    } else if (byte == '\xef' && peek(1) == '\xbb' && peek(2) == '\xbf' && line_ > filled_line) {
      at_ += 2;  // Files joined with `cat` keep their byte order marks.
    } else if (byte != ' ' && byte != '\t' && byte != '\r') {
      return true;
    }
    ++at_;
  }
  return false;
}

void RdfLexer::read(RdfToken& token) {
  const bool has_more = skip_space(token);
  token.text.clear();
  token.line = line_;
  token.starts_line = line_ > last_token_line_;
  const char first = peek();
  if (!has_more) {
    token.kind = RdfToken::kEnd;
  } else if ((first == '^' || first == '<') && peek(1) == first) {
    token.kind = RdfToken::kSign;
    token.text.assign(2, first);
    at_ += 2;
  } else if (first == '<') {
    token.kind = RdfToken::kIri;
    read_iri(token.text);
  } else if (first == '"' || first == '\'') {
    read_string(token);
  } else if (first == '@') {
    token.kind = RdfToken::kAtWord;
    read_at_word(token.text);
  } else if (!read_number(token)) {
    read_name(token);
  }
  last_token_line_ = line_;
}

void RdfLexer::read_iri(std::string& text) {
  for (++at_;;) {
    const std::size_t start = at_;
    while (fits_iri(static_cast<unsigned char>(peek()))) ++at_;
    text.append(buffer_, start, at_ - start);
    if (peek() == '>') break;
    if (peek() == '\0' || peek() == '\n' || peek() == '\r')
      fail(line_, "an IRI is not closed", "end it with >");
    if (peek() != '\\') {
      fail(line_, fmt::format("an IRI has a '{}' in it", peek()),
           fmt::format("write that as %{:02X}, or close the IRI with >", static_cast<int>(peek())));
    }
    const char32_t code = read_unicode_escape();
    if (!fits_iri(code))
      fail(line_, "an IRI has an escape for a character that it may not hold", "write it like %20");
    append_utf8(text, code);
  }
  ++at_;
}

char32_t RdfLexer::read_unicode_escape() {
  const std::size_t length = peek(1) == 'u' ? 6 : peek(1) == 'U' ? 10 : 0;
  std::uint32_t code = 0;
  const char* escape = &buffer_[at_];
  if (length == 0 || at_ + length > end_ ||
      std::from_chars(escape + 2, escape + length, code, 16).ptr != escape + length || code > 0x10ffff ||
      U_IS_SURROGATE(code))
    fail(line_, "an escape stands for no character",
         R"(write it like \u00e9 or \U0001f41d, and a backslash as \\)");
  at_ += length;
  return code;
}

void RdfLexer::read_string_escape(std::string& text) {
  const std::size_t letter = std::string_view("tbnrf\"'\\").find(peek(1));
  if (letter == std::string_view::npos) return append_utf8(text, read_unicode_escape());
  text += "\t\b\n\r\f\"'\\"[letter];
  at_ += 2;
}

void RdfLexer::read_string(RdfToken& token) {
  const char quote = peek();
  const auto at_three_quotes = [&] { return peek() == quote && peek(1) == quote && peek(2) == quote; };
  const bool is_long = at_three_quotes();
  token.kind = is_long || quote == '\'' ? RdfToken::kTurtleString : RdfToken::kString;
  for (at_ += is_long ? 3 : 1;;) {
    if ((at_ == end_ && !refill()) || (!is_long && (peek() == '\n' || peek() == '\r'))) {
      fail(token.line, "expected a literal with a closing quote",
           R"(close it, and write a line break in it as \n)");
    }
    if (token.text.size() > kMaxLineBytes)
      fail(token.line, fmt::format("a literal is longer than {} MiB", kMaxLineBytes >> 20),
           "close its quotes");
    if (is_long ? at_three_quotes() : peek() == quote) break;
    if (peek() == '\\') {
      read_string_escape(token.text);
    } else {
      line_ += at_line_end() ? 1 : 0;
      token.text += buffer_[at_++];
    }
  }
  at_ += is_long ? 3 : 1;
}

void RdfLexer::read_at_word(std::string& text) {
  const auto is_alphanumeric = [](char byte) { return is_ascii_letter(byte) || is_ascii_digit(byte); };
  for (++at_; is_ascii_letter(peek());) text += buffer_[at_++];
  if (text.empty()) fail(line_, "expected a language after @", "write it like @en or @pt-BR");
  while (peek() == '-' && is_alphanumeric(peek(1))) {
    do {
      text += buffer_[at_++];
    } while (is_alphanumeric(peek()));
  }
}

bool RdfLexer::read_number(RdfToken& token) {
  const auto after_digits = [&](std::size_t from) {
    while (is_ascii_digit(peek(from))) ++from;
    return from;
  };
  const auto after_sign = [&](std::size_t from) {
    return from + (peek(from) == '+' || peek(from) == '-' ? 1 : 0);
  };
  const auto has_exponent = [&](std::size_t from) {
    return (peek(from) | 0x20) == 'e' && is_ascii_digit(peek(after_sign(from + 1)));
  };
  std::size_t length = after_digits(after_sign(0));
  const bool has_whole_part = length > after_sign(0);
  // Any other full stop ends the statement.
  const bool has_point = peek(length) == '.' &&
                         (is_ascii_digit(peek(length + 1)) || (has_whole_part && has_exponent(length + 1)));
  if (!has_whole_part && !has_point) return false;
  if (has_point) length = after_digits(length + 1);
  token.kind = has_exponent(length) ? RdfToken::kDouble : has_point ? RdfToken::kDecimal : RdfToken::kInteger;
  if (has_exponent(length)) length = after_digits(after_sign(length + 1));
  token.text.assign(buffer_, at_, length);
  at_ += length;
  return true;
}

void RdfLexer::read_name(RdfToken& token) {
  std::size_t length = 0;
  const char32_t first = peek_character(length);
  if (first == '_' && peek(1) == ':') {
    token.kind = RdfToken::kBlankNode;
    token.text = "_:";
    at_ += 2;
    if (!starts_label(peek_character(length))) fail(line_, "a blank node has no label", "write it like _:b1");
    return read_name_part(token.text, false);
  }
  if (first != ':' && !starts_prefix(first)) {
    token.kind = RdfToken::kSign;
    token.text.assign(buffer_, at_, length);
    at_ += length;
    return;
  }
  read_name_part(token.text, false);
  token.kind = peek() == ':' ? RdfToken::kPrefixedName : RdfToken::kWord;
  if (token.kind == RdfToken::kWord) return;
  token.text += buffer_[at_++];
  if (starts_label(peek_character(length)) || peek() == ':' || peek() == '%' || peek() == '\\')
    read_name_part(token.text, true);
}

void RdfLexer::read_name_part(std::string& text, bool is_local) {
  std::size_t dots = 0;  // A name may have full stops, but those at its end are not its own.
  for (std::size_t length = 0;; at_ += length) {
    const char32_t code = peek_character(length);
    if (is_local && code == '\\') {
      ++at_;
      if (std::string_view("_~.-!$&'()*+,;=/?#@%").find(peek()) == std::string_view::npos)
        fail(line_, "a prefixed name has an escape that it may not have",
             "write the whole IRI between < and >");
    } else if (is_local && code == '%') {
      if (!is_hex_digit(peek(1)) || !is_hex_digit(peek(2)))
        fail(line_, "a % in a prefixed name lacks its two hexadecimal digits", "write a % itself as %25");
    } else if (!continues_name(code) && code != '.' && !(is_local && code == ':')) {
      break;
    }
    dots = code == '.' ? dots + 1 : 0;
    for (std::size_t byte = 0; byte < length; ++byte) text += buffer_[at_ + byte];
  }
  text.resize(text.size() - dots);
  at_ -= dots;
}

}  // namespace kgtrain
