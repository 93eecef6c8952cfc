#include <fmt/format.h>

#include <array>
#include <charconv>

#include "base/utf8.h"
#include "kg_partition/line_syntax.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

[[noreturn]] void expected(const char* what, std::string_view rest) {
  throw BadLine(fmt::format("expected {}, {} bytes before the line's end", what, rest.size()),
                "an N-Triples line is <subject> <predicate> <object> and a full stop; convert Turtle first");
}

// Undoes \uXXXX and \UXXXXXXXX, the only escapes in an IRI.
void unescape(std::string_view iri, std::string& name) {
  name.clear();
  for (std::size_t escape = iri.find('\\'); escape != std::string_view::npos; escape = iri.find('\\')) {
    name += iri.substr(0, escape);
    iri.remove_prefix(escape);
    const std::size_t length = iri.starts_with("\\u") ? 6 : iri.starts_with("\\U") ? 10 : 0;
    std::uint32_t code = 0;
    const bool whole =
        length > 0 && iri.size() >= length &&
        std::from_chars(iri.data() + 2, iri.data() + length, code, 16).ptr == iri.data() + length;
    if (!whole || code < 0x20 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
      throw BadLine("an IRI has an escape that is no printable character", "write it like \\u00e9");
    append_utf8(name, code);
    iri.remove_prefix(length);
  }
  name += iri;
}

// ConceptNet's own IRIs become /c/... and /r/..., as in its assertions.
std::string_view shortened(std::string_view iri, bool last_segment) {
  constexpr std::string_view kHost = "conceptnet.io";
  const std::size_t path = iri.find('/', iri.find("://") + 3);
  if (path != std::string_view::npos && iri.substr(0, path).ends_with(kHost)) return iri.substr(path);
  const std::size_t last = iri.find_last_of("/#");
  return last_segment && last + 1 < iri.size() ? iri.substr(last + 1) : iri;
}

class NtriplesSyntax final : public LineSyntax {
 public:
  explicit NtriplesSyntax(bool last_segments) : last_segments_(last_segments) {}

  Statement parse(std::string& line) override {
    std::string_view rest = trimmed(line);
    Statement statement;
    statement.head = take_node(rest, names_[0]);
    statement.relation = take_node(rest, names_[1]);
    statement.literal = rest.starts_with('"');
    if (statement.literal) {
      skip_literal(rest);
    } else {
      statement.tail = take_node(rest, names_[2]);
    }
    if (!rest.starts_with('.')) expected("a full stop", rest);
    rest = trimmed(rest.substr(1));
    if (!rest.empty() && !rest.starts_with('#')) expected("nothing more", rest);
    return statement;
  }

 private:
  std::string_view take_node(std::string_view& rest, std::string& name) const {
    if (rest.starts_with("_:")) {
      std::string_view label = rest.substr(0, rest.find_first_of(" \t<#"));
      if (label.ends_with('.')) label.remove_suffix(1);
      rest = trimmed(rest.substr(label.size()));
      return label;
    }
    const std::size_t close = rest.find_first_of("<>", 1);
    if (!rest.starts_with('<') || close == std::string_view::npos || rest[close] != '>')
      expected("an <IRI> or a _:blank node", rest);
    unescape(rest.substr(1, close - 1), name);
    rest = trimmed(rest.substr(close + 1));
    return shortened(name, last_segments_);
  }

  void skip_literal(std::string_view& rest) {
    std::size_t close = 1;
    while (close < rest.size() && rest[close] != '"') close += rest[close] == '\\' ? 2 : 1;
    if (close >= rest.size()) expected("a literal with a closing quote", rest);
    rest = trimmed(rest.substr(close + 1));
    if (rest.starts_with("^^")) {
      rest.remove_prefix(2);
      take_node(rest, names_[2]);
    } else if (rest.starts_with('@')) {
      rest = trimmed(rest.substr(std::min(rest.find_first_of(" \t."), rest.size())));
    }
  }

  bool last_segments_;
  std::array<std::string, 3> names_;
};

}  // namespace

std::unique_ptr<LineSyntax> ntriples_syntax(bool last_segments) {
  return std::make_unique<NtriplesSyntax>(last_segments);
}

}  // namespace kgtrain
