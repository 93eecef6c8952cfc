#include "text/tables/other_formats.h"

#include <fmt/format.h>

#include <array>

#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kBytesToKnowAFormat = 4096;

constexpr const char* kAsTable = "export the edges as CSV, with a column each for head, relation and tail";
constexpr const char* kAsTurtle = "convert it to Turtle or N-Triples";
constexpr const char* kAsRows = "save it as JSON Lines, or as one array of objects";
constexpr const char* kAsData = "download the file itself again";

// Known by how its text starts and by a mark within it, both in lower case and without white space.
struct OtherFormat {
  std::string_view start;
  std::string_view mark;
  const char* name;
  const char* remedy;
};

constexpr auto kOtherFormats = std::to_array<OtherFormat>({
    {"<", "<rdf:rdf", "RDF/XML", kAsTurtle},
    {"<", "<ontologyxml", "OWL/XML", kAsTurtle},
    {"<", "<trixxmlns", "TriX", kAsTurtle},
    {"<", "<sparqlxmlns", "a SPARQL result in XML", "ask for the result as CSV"},
    {"<", "<graphml", "GraphML", kAsTable},
    {"<", "<gexf", "GEXF", kAsTable},
    {"<!doctypehtml", "", "a web page", kAsData},
    {"<html", "</", "a web page", kAsData},
    {"{", "\"@context\":", "JSON-LD", kAsTurtle},
    {"[{\"@id\":", "\":[{\"@", "JSON-LD", kAsTurtle},
    {"[{\"@context\":", "", "JSON-LD", kAsTurtle},
    {"{\"head\":{", "\"vars\":", "a SPARQL result in JSON", "ask for the result as CSV"},
    {"{\"entries\":[", "", "WebNLG's JSON", "give the same release's XML"},
    {"{", "\"nodes\":[", "a graph in node-link JSON", kAsTable},
    {"{\"data\":[{", "", "one JSON object, not rows", kAsRows},
    {"{\"values\":[{", "", "one JSON object, not rows", kAsRows},
    {"{", "", "one JSON object, not rows", kAsRows},
    {"[[\"", "", "a JSON array of lists", kAsRows},
    {"versionhttps://git-lfs", "", "a Git LFS pointer", "fetch the file with `git lfs pull`"},
    {"format-version:", "[term]", "an OBO ontology", kAsTurtle},
    {"graph[", "node[", "GML", kAsTable},
    {"creator\"", "graph[", "GML", kAsTable},
    {"digraph", "->", "Graphviz's DOT", kAsTable},
    {"*vertices", "", "a Pajek network", kAsTable},
    {"%%matrixmarket", "", "a Matrix Market file", kAsTable},
    {"create(", ":", "a Cypher script", kAsTable},
    {"merge(", ":", "a Cypher script", kAsTable},
});

}  // namespace

void refuse_other_formats(const SampledFile& file, bool takes_xml) {
  if (file.sample().empty()) return;
  std::string text;
  for (const SampledFile::Line& line : file.sample()) {
    for (const std::string_view word :
         split_words(std::string_view(line.text).substr(0, kBytesToKnowAFormat)))
      text += lower_case(word);
  }
  const Location where{file.location().file, file.sample().front().number};
  const std::string_view first = file.first_line();
  // JSON Lines may have any keys, and a cut line has an error of its own.
  const bool is_document =
      first == "{" || first.ends_with('[') || first.ends_with('{') || first.ends_with(',');
  for (const auto& [start, mark, name, remedy] : kOtherFormats) {
    if (!text.starts_with(start) || text.find(mark) == std::string::npos) continue;
    if (start == "{" && !(file.is_json() && (is_document || (file.sample().size() == 1 && !mark.empty()))))
      continue;
    throw InputError({where, fmt::format("this is {}, which is not read", name), remedy});
  }
  if (!takes_xml && (text.starts_with("<?xml") || text.starts_with("<benchmark>")))
    throw InputError({where, "this is XML, which is not read here", "give a table or JSON Lines"});
}

}  // namespace kgtrain
