#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "text/rdf/rdf_file.h"

namespace kgtrain {

struct RdfToken {
  enum Kind {
    kIri,           // Without its brackets.
    kPrefixedName,  // "prefix:local".
    kBlankNode,     // "_:label".
    kString,        // In one pair of double quotes, which it has lost.
    kTurtleString,  // In any other quotes.
    kAtWord,        // A language or a directive, without the @.
    kInteger,
    kDecimal,
    kDouble,
    kWord,
    kSign,  // "^^", "<<" or any one character.
    kEnd,
  };

  Kind kind = kEnd;
  std::string text;  // With its escapes undone.
  std::int64_t line = 0;
  bool starts_line = false;
  bool follows_blank_line = false;

  bool is_sign(char sign) const { return kind == kSign && text.size() == 1 && text[0] == sign; }
};

// Streams Turtle's tokens, which include those of N-Triples and N-Quads. It reads bytes and not through
// LineReader, because a literal may hold zero bytes and carriage returns.
class RdfLexer {
 public:
  explicit RdfLexer(PeekedText text);

  void read(RdfToken& token);

  [[noreturn]] void fail(std::int64_t line, const std::string& cause, const std::string& remedy) const;

 private:
  bool refill();
  // Zero past the end of the lines in hand.
  char peek(std::size_t ahead = 0) const { return at_ + ahead < end_ ? buffer_[at_ + ahead] : '\0'; }
  bool at_line_end() const { return peek() == '\n' || (peek() == '\r' && peek(1) != '\n'); }
  char32_t peek_character(std::size_t& length) const;

  bool skip_space(RdfToken& token);
  void read_iri(std::string& text);
  void read_string(RdfToken& token);
  void read_string_escape(std::string& text);
  char32_t read_unicode_escape();
  void read_at_word(std::string& text);
  bool read_number(RdfToken& token);
  void read_name(RdfToken& token);
  void read_name_part(std::string& text, bool is_local);

  std::filesystem::path name_;
  std::unique_ptr<ByteStream> bytes_;
  // Up to `end_` it has whole lines of valid UTF-8, so only a long string can cross a refill.
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  bool ended_ = false;
  std::int64_t line_ = 1;
  std::int64_t last_token_line_ = 0;
};

}  // namespace kgtrain
