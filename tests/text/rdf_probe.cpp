// rdf_probe statements FILE     prints each statement as parsed, as a JSON line
// rdf_probe graphs FILE [LANGUAGE [LABELS]]     prints each graph in words, on a line
// rdf_probe count FILE          prints how many triples those graphs have

#include <nlohmann/json.hpp>

#include <iostream>

#include "text/rdf/rdf_graphs.h"
#include "text/rdf/rdf_parser.h"

namespace kgtrain {
namespace {

nlohmann::json as_json(const RdfTerm& term) {
  if (term.kind != RdfTerm::kLiteral) return term.text;
  return {term.text, term.datatype, term.language};
}

void print_statements(PeekedText text) {
  const RdfDialect dialect{rdf_syntax_of(text).value()};
  parse_rdf(std::move(text), dialect, [](const RdfStatement& statement) {
    std::cout << nlohmann::json::array({as_json(statement.subject), as_json(statement.predicate),
                                        as_json(statement.object), statement.graph})
              << '\n';
  });
}

void probe(const std::vector<std::string>& arguments) {
  PeekedText text(arguments[1]);
  if (arguments[0] == "statements") return print_statements(std::move(text));
  std::size_t triples = 0;
  for (const GraphEntry& graph :
       read_rdf_graphs(std::move(text), {arguments[2].empty() ? "en" : arguments[2], arguments[3]})) {
    triples += graph.triples.size();
    if (arguments[0] == "graphs") std::cout << as_text(graph.triples) << '\n';
  }
  if (arguments[0] == "count") std::cout << triples << '\n';
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  arguments.resize(4);
  try {
    kgtrain::probe(arguments);
    return 0;
  } catch (const kgtrain::Error& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(error.exit_code());
  }
}
