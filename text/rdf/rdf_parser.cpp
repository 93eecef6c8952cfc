#include "text/rdf/rdf_parser.h"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "base/io/utf8.h"
#include "base/log.h"
#include "text/rdf/iri.h"
#include "text/rdf/rdf_lexer.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

RdfTerm rdf_term(std::string_view name) { return {.text = fmt::format("{}{}", kRdfNamespace, name)}; }

std::string describe_token(const RdfToken& token) {
  if (token.kind == RdfToken::kEnd) return "the end of the file";
  if (token.kind == RdfToken::kString || token.kind == RdfToken::kTurtleString) return "a literal";
  std::string_view shown = std::string_view(token.text).substr(0, 60);
  shown = shown.substr(0, valid_utf8_prefix(shown));
  if (token.kind == RdfToken::kIri) return fmt::format("<{}>", shown);
  if (token.kind == RdfToken::kSign && !is_ascii(shown))
    return fmt::format("'{}' (U+{:04X})", shown, static_cast<std::uint32_t>(characters(shown)[0].code));
  return fmt::format("'{}{}'", token.kind == RdfToken::kAtWord ? "@" : "", printable(shown));
}

// Follows the W3C's grammar of Turtle 1.1 by recursive descent. The other syntaxes allow less of it.
class RdfParser {
 public:
  RdfParser(PeekedText text, const RdfDialect& dialect, const std::function<void(const RdfStatement&)>& use)
      : lexer_(std::move(text)),
        dialect_(dialect),
        by_lines_(dialect.syntax == RdfSyntax::kNTriples || dialect.syntax == RdfSyntax::kNQuads),
        use_(use) {}

  void parse() {
    for (advance(); token_.kind != RdfToken::kEnd;) {
      paragraph_ += token_.follows_blank_line ? 1 : 0;
      statement_line_ = token_.line;
      if (by_lines_ && !token_.starts_line) expected("the end of the line");
      if (by_lines_ || !take_directive()) take_triples();
    }
  }

 private:
  void advance() {
    previous_line_ = token_.line;
    lexer_.read(token_);
  }

  std::string take_text() {
    std::string text = token_.text;
    advance();
    return text;
  }

  bool is_past_line() const { return by_lines_ && token_.line != statement_line_; }

  bool take_sign(char sign) {
    if (!token_.is_sign(sign) || is_past_line() || (by_lines_ && sign != '.')) return false;
    advance();
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    if (token_.is_sign('{') || token_.is_sign('}') ||
        (token_.kind == RdfToken::kWord && token_.text == "GRAPH"))
      lexer_.fail(token_.line, "graphs in braces belong to TriG, N3 or JSON-LD, which are not read",
                  "convert it to N-Quads");
    if (token_.kind == RdfToken::kSign && token_.text == "<<")
      lexer_.fail(token_.line, "<< >> belongs to RDF-star, which is not read", "remove the quoted triples");
    const bool is_cut = is_past_line() || token_.kind == RdfToken::kEnd;
    lexer_.fail(
        is_cut ? previous_line_ : token_.line,
        fmt::format("expected {}, found {}", what,
                    is_past_line() ? "the end of the line" : describe_token(token_)),
        by_lines_
            ? "a line is <subject> <predicate> <object>, in N-Quads a <graph>, and a full stop; "
              "a comment starts with #, and a Turtle file's name ends in .ttl"
            : "Turtle has subject, predicate and object, and then a full stop; a comment starts with #");
  }

  bool take_directive() {
    const bool has_at = token_.kind == RdfToken::kAtWord;
    if (!has_at && token_.kind != RdfToken::kWord) return false;
    const std::string word = has_at ? token_.text : lower_case(token_.text);
    if (word != "prefix" && word != "base") return false;
    advance();
    std::string* target = &base_;
    if (word == "prefix") {
      if (token_.kind != RdfToken::kPrefixedName || token_.text.find(':') + 1 != token_.text.size())
        expected("a prefix and its colon");
      target = &prefixes_[take_text()];
    }
    if (token_.kind != RdfToken::kIri) expected("an <IRI>");
    *target = take_iri("an <IRI>").text;
    if (target->size() > kMaxNamespaceBytes)
      lexer_.fail(previous_line_, fmt::format("the {} is longer than {} bytes", word, kMaxNamespaceBytes),
                  "shorten it");
    if (has_at && !take_sign('.')) expected("a full stop");
    return true;
  }

  void take_triples() {
    RdfTerm subject;
    bool needs_properties = true;
    if (take_sign('[')) {
      subject = new_blank_node();
      needs_properties = token_.is_sign(']');
      take_bracketed(subject);
    } else if (take_sign('(')) {
      subject = new_list();
      take_items(subject);
    } else {
      subject = take_node("a subject");
    }
    if (needs_properties || !token_.is_sign('.')) take_properties(subject);
    if (!take_sign('.')) expected("a full stop");
  }

  void take_properties(const RdfTerm& subject) {
    for (bool has_more = true; has_more;) {
      const RdfTerm predicate = take_predicate();
      do {
        take_object(subject, predicate);
      } while (take_sign(','));
      has_more = false;
      while (take_sign(';')) has_more = !token_.is_sign('.') && !token_.is_sign(']');
    }
  }

  RdfTerm take_predicate() {
    if (by_lines_ || token_.kind != RdfToken::kWord || token_.text != "a") return take_iri("a predicate");
    advance();
    return type_;
  }

  // A nested node's own triples follow the one that leads to it.
  void take_object(const RdfTerm& subject, const RdfTerm& predicate) {
    const std::int64_t line = token_.line;
    const auto emit = [&](const RdfTerm& object, std::string_view graph = "") {
      use_({.subject = subject,
            .predicate = predicate,
            .object = object,
            .graph = graph,
            .line = line,
            .paragraph = paragraph_});
    };
    if (take_sign('[')) {
      const RdfTerm node = new_blank_node();
      emit(node);
      take_bracketed(node);
    } else if (take_sign('(')) {
      const RdfTerm list = new_list();
      emit(list);
      take_items(list);
    } else {
      const RdfTerm object = take_value();
      emit(object, names_graph() ? take_node("a graph").text : "");
    }
  }

  bool names_graph() const {
    return (dialect_.syntax == RdfSyntax::kNQuads || dialect_.syntax == RdfSyntax::kAny) && depth_ == 0 &&
           prefixes_.empty() && token_.line == statement_line_ &&
           (token_.kind == RdfToken::kIri || token_.kind == RdfToken::kBlankNode);
  }

  void descend() {
    if (++depth_ <= kMaxRdfNesting) return;
    lexer_.fail(previous_line_, fmt::format("brackets are nested more than {} deep", kMaxRdfNesting),
                "close them, or give the inner nodes labels such as _:b1");
  }

  void take_bracketed(const RdfTerm& node) {
    descend();
    if (!token_.is_sign(']')) take_properties(node);
    if (!take_sign(']')) expected("']'");
    --depth_;
  }

  void take_items(RdfTerm cell) {
    descend();
    while (!take_sign(')')) {
      take_object(cell, first_);
      RdfTerm next = new_list();
      use_({.subject = cell,
            .predicate = rest_,
            .object = next,
            .line = previous_line_,
            .paragraph = paragraph_});
      cell = std::move(next);
    }
    --depth_;
  }

  // No written label has a bracket.
  RdfTerm new_blank_node() {
    return {.kind = RdfTerm::kBlankNode, .text = fmt::format("_:[{}{}]", dialect_.scope, ++anonymous_nodes_)};
  }

  RdfTerm new_list() { return token_.is_sign(')') ? rdf_term("nil") : new_blank_node(); }

  RdfTerm take_value() {
    if (is_past_line()) expected("an object");
    if (token_.kind == RdfToken::kString || (token_.kind == RdfToken::kTurtleString && !by_lines_))
      return take_string();
    const bool is_boolean =
        token_.kind == RdfToken::kWord && (token_.text == "true" || token_.text == "false");
    const char* type = token_.kind == RdfToken::kInteger   ? "integer"
                       : token_.kind == RdfToken::kDecimal ? "decimal"
                       : token_.kind == RdfToken::kDouble  ? "double"
                       : is_boolean                        ? "boolean"
                                                           : nullptr;
    if (by_lines_ || type == nullptr) return take_node("an object");
    return {.kind = RdfTerm::kLiteral, .text = take_text(), .datatype = std::string(kXsdNamespace) + type};
  }

  RdfTerm take_string() {
    RdfTerm literal{.kind = RdfTerm::kLiteral, .text = take_text()};
    if (token_.kind == RdfToken::kAtWord && !is_past_line()) {
      literal.language = take_text();
    } else if (token_.kind == RdfToken::kSign && token_.text == "^^") {
      advance();
      literal.datatype = take_iri("a datatype").text;
    }
    return literal;
  }

  RdfTerm take_node(std::string_view role) {
    if (token_.kind != RdfToken::kBlankNode || is_past_line()) return take_iri(role);
    return {.kind = RdfTerm::kBlankNode, .text = take_text()};
  }

  RdfTerm take_iri(std::string_view role) {
    if (token_.kind == RdfToken::kPrefixedName && !by_lines_) return take_prefixed_name();
    if (token_.kind != RdfToken::kIri || is_past_line()) expected(role);
    if (has_scheme(token_.text)) return {.text = take_text()};
    if (by_lines_) {
      lexer_.fail(token_.line, fmt::format("the IRI {} is relative", describe_token(token_)),
                  "write it in full, or end the file's name in .ttl, since Turtle allows that");
    }
    return {.text = base_.empty() ? take_text() : resolve_iri(base_, take_text())};
  }

  RdfTerm take_prefixed_name() {
    const std::size_t local = token_.text.find(':') + 1;
    const auto prefix = prefixes_.find(token_.text.substr(0, local));
    if (prefix == prefixes_.end()) {
      lexer_.fail(token_.line, fmt::format("the prefix of {} is not declared", describe_token(token_)),
                  "add its @prefix line above");
    }
    RdfTerm iri{.local_start = prefix->second.size()};
    iri.text.reserve(prefix->second.size() + token_.text.size());
    iri.text.append(prefix->second).append(token_.text, local);
    advance();
    return iri;
  }

  RdfLexer lexer_;
  const RdfDialect& dialect_;
  bool by_lines_;
  const std::function<void(const RdfStatement&)>& use_;
  const RdfTerm type_ = rdf_term("type"), first_ = rdf_term("first"), rest_ = rdf_term("rest");

  RdfToken token_;
  std::int64_t previous_line_ = 1;
  std::int64_t statement_line_ = 1;
  std::int64_t paragraph_ = 0;
  std::int64_t anonymous_nodes_ = 0;
  int depth_ = 0;
  std::string base_;
  std::unordered_map<std::string, std::string> prefixes_;  // By their names with the colon.
};

}  // namespace

void parse_rdf(PeekedText text, const RdfDialect& dialect,
               const std::function<void(const RdfStatement&)>& use) {
  RdfParser(std::move(text), dialect, use).parse();
}

}  // namespace kgtrain
