#include "text/triples/ntriples.h"

#include <fmt/format.h>

#include <charconv>

#include "base/io/text_input.h"
#include "base/io/utf8.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

[[noreturn]] void expected(const char* what, std::string_view rest) {
  throw BadLine(fmt::format("expected {}, {} bytes before the line's end", what, rest.size()),
                "an N-Triples line is <subject> <predicate> <object> and a full stop; convert Turtle first");
}

// Undoes \uXXXX and \UXXXXXXXX, and in a literal the escapes of one letter. A name is one line, so there the
// escapes of control characters become spaces.
void unescape(std::string_view text, bool literal, std::string& name) {
  name.clear();
  for (std::size_t escape = text.find('\\'); escape != std::string_view::npos; escape = text.find('\\')) {
    name += text.substr(0, escape);
    text.remove_prefix(escape);
    if (literal && text.substr(1, 1).find_first_of("\"'\\tbnrf") == 0) {
      name += text[1] >= 'a' ? ' ' : text[1];
      text.remove_prefix(2);
      continue;
    }
    const std::size_t length = text.starts_with("\\u") ? 6 : text.starts_with("\\U") ? 10 : 0;
    std::uint32_t code = 0;
    const bool whole =
        length > 0 && text.size() >= length &&
        std::from_chars(text.data() + 2, text.data() + length, code, 16).ptr == text.data() + length;
    if (literal && code < 0x20) code = ' ';
    if (!whole || code < 0x20 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
      throw BadLine(
          fmt::format("{} has an escape that is no printable character", literal ? "a literal" : "an IRI"),
          "write it like \\u00e9");
    append_utf8(name, code);
    text.remove_prefix(length);
  }
  name += text;
}

// ConceptNet's own IRIs become /c/... and /r/..., as in its assertions.
std::string_view shortened(std::string_view iri, bool last_segment) {
  constexpr std::string_view kHost = "conceptnet.io";
  const std::size_t path = iri.find('/', iri.find("://") + 3);
  if (path != std::string_view::npos && iri.substr(0, path).ends_with(kHost)) return iri.substr(path);
  const std::size_t last = iri.find_last_of("/#");
  return last_segment && last + 1 < iri.size() ? iri.substr(last + 1) : iri;
}

void take_node(std::string_view& rest, bool last_segment, std::string& name) {
  if (rest.starts_with("_:")) {
    name = rest.substr(0, rest.find_first_of(" \t<#"));
    if (name.ends_with('.')) name.pop_back();
    rest = trimmed(rest.substr(name.size()));
    return;
  }
  const std::size_t close = rest.find_first_of("<>", 1);
  if (!rest.starts_with('<') || close == std::string_view::npos || rest[close] != '>')
    expected("an <IRI> or a _:blank node", rest);
  unescape(rest.substr(1, close - 1), false, name);
  name.erase(0, name.size() - shortened(name, last_segment).size());
  rest = trimmed(rest.substr(close + 1));
}

void take_literal(std::string_view& rest, std::string& value) {
  std::size_t close = 1;
  while (close < rest.size() && rest[close] != '"') close += rest[close] == '\\' ? 2 : 1;
  if (close >= rest.size()) expected("a literal with a closing quote", rest);
  unescape(rest.substr(1, close - 1), true, value);
  rest = trimmed(rest.substr(close + 1));
  if (rest.starts_with("^^")) {
    rest.remove_prefix(2);
    std::string type;
    take_node(rest, false, type);
  } else if (rest.starts_with('@')) {
    rest = trimmed(rest.substr(std::min(rest.find_first_of(" \t."), rest.size())));
  }
}

}  // namespace

bool looks_like_ntriples(std::string_view first_line) {
  return (first_line.starts_with('<') || first_line.starts_with("_:")) &&
         (trimmed(first_line).ends_with('.') || first_line.find(". #") != std::string_view::npos);
}

void parse_ntriple(std::string_view line, bool last_segments, Ntriple& triple) {
  std::string_view rest = trimmed(line);
  take_node(rest, last_segments, triple.subject);
  take_node(rest, last_segments, triple.predicate);
  triple.literal = rest.starts_with('"');
  if (triple.literal) {
    take_literal(rest, triple.object);
  } else {
    take_node(rest, last_segments, triple.object);
  }
  if (!rest.starts_with('.')) expected("a full stop", rest);
  rest = trimmed(rest.substr(1));
  if (!rest.empty() && !rest.starts_with('#')) expected("nothing more", rest);
}

}  // namespace kgtrain
