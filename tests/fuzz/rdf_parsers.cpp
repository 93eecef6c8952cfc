#include <fmt/format.h>

#include "base/io/utf8.h"
#include "tests/fuzz/parsers.h"
#include "text/rdf/rdf_graphs.h"
#include "text/rdf/rdf_parser.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

void require_speakable(const std::vector<GraphEntry>& graphs) {
  require(!graphs.empty(), "there is a graph");
  for (const GraphEntry& graph : graphs) {
    require(!graph.triples.empty(), "a graph has triples");
    for (const Triple& triple : graph.triples) {
      for (const std::string& name : {triple.subject, triple.predicate, triple.object}) {
        require(
            !name.empty() && name.find('\n') == std::string::npos && valid_utf8_prefix(name) == name.size(),
            "a name is one line of text");
      }
    }
  }
}

void read_in_words(const fs::path& file) { require_speakable(read_rdf_graphs(PeekedText(file))); }

void read_labels(const fs::path& file) {
  std::vector<GraphEntry> graphs{{.triples = {{"http://x.org/a", "P1", "Q2"}}}};
  apply_labels(graphs, {.labels = file});
  require_speakable(graphs);
  require(graphs[0].triples[0].subject != graphs[0].triples[0].object, "distinct nodes have distinct names");
}

std::string written(const RdfTerm& term) {
  if (term.kind == RdfTerm::kBlankNode) return "_:b";
  if (term.kind == RdfTerm::kIri) return "<" + term.text + ">";
  std::string text = "\"";
  for (const char byte : term.text)
    text += std::string_view("\"\\\r\n").find(byte) == std::string_view::npos
                ? std::string(1, byte)
                : fmt::format("\\u{:04x}", byte);
  return text + (term.language.empty() ? "\"" : "\"@" + term.language) +
         (term.datatype.empty() ? "" : "^^<" + term.datatype + ">");
}

// A statement a line, with all blank nodes alike.
std::string plain_statements(const fs::path& file, RdfSyntax syntax) {
  std::string text;
  parse_rdf(PeekedText(file), {syntax}, [&](const RdfStatement& statement) {
    for (const RdfTerm* term : {&statement.subject, &statement.predicate, &statement.object})
      text += written(*term) + " ";
    text += ".\n";
  });
  return text;
}

template <RdfSyntax syntax>
void write_and_read_again(const fs::path& file) {
  const std::string statements = plain_statements(file, syntax);
  try {
    require(plain_statements(file, RdfSyntax::kAny) == statements, "the widest syntax reads the same");
    write_bytes(file, statements);
    require(plain_statements(file, RdfSyntax::kTurtle) == statements, "statements survive being written");
  } catch (const InputError& refusal) {
    throw std::logic_error(refusal.what());
  }
}

}  // namespace

std::vector<Parser> rdf_parsers() {
  const std::string cases = "tests/fixtures/rdf/", seeds = "tests/fuzz/seeds/";
  return {
      {"words",
       {cases + "labels.ttl", cases + "names.nt", cases + "quads.nq", seeds + "everything.ttl"},
       read_in_words},
      {"turtle", {cases + "labels.ttl", seeds + "everything.ttl"}, write_and_read_again<RdfSyntax::kTurtle>},
      {"ntriples", {seeds + "graph.nt"}, write_and_read_again<RdfSyntax::kNTriples>},
      {"nquads", {cases + "quads.nq"}, write_and_read_again<RdfSyntax::kNQuads>},
      {"labels", {cases + "labels.ttl", seeds + "labels.tsv"}, read_labels}};
}

}  // namespace kgtrain
