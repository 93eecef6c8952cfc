// The shapes in which DART, GEM, Hugging Face and WebNLG publish their rows, with model-written contents.

#include <fmt/format.h>

#include "tests/support/input_files.h"
#include "text/datasets/commongen.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

class PublishedForms : public InputFiles {
 protected:
  std::string read(const std::string& text, const ReadOptions& options = {}) const {
    return shown(read_graphs(write("f", text), options));
  }

  static std::string shown(const std::vector<GraphEntry>& graphs) {
    std::string all;
    for (const GraphEntry& graph : graphs) {
      all += as_text(graph.triples);
      for (const Verbalisation& text : graph.texts) all += ": " + text.text;
      all += "/";
    }
    return all;
  }
};

TEST_F(PublishedForms, RowsOfTriplesGiveAllTheirTexts) {
  for (
      const char* row :
      {R"({"tripleset": [["Mill", "in", "Town"]], "annotations": [{"source": "a", "text": "One }."}, {"text": "Two."}]})",
       R"({"tripleset": [["Mill", "in", "Town"]], "annotations": {"source": ["a", "b"], "text": ["One }.", "Two."]}})",
       R"({"gem_id": "x", "input": ["Mill | in | Town"], "target": "One }.", "references": ["One }.", "Two."]})",
       R"({"Input": ["Mill | in | Town"], "Target": "One }.", "References": ["Two."]})",
       R"({"input": ["Mill | in | Town"], "target": " One  }. ", "references": ["One }.", "Two."]})",
       R"({"tripleset": [["Mill", "in", "Town"]], "annotations": [{"text": "One }."}, {"source": "a"}, {"text": "Two."}]})",
       R"({"eid": "Id1", "original_triple_sets": {"otriple_set": [["M | at | T"]]}, "modified_triple_sets": {"mtriple_set": [["Mill | in | Town"]]}, "lex": {"text": ["One }.", "", "Two."], "lang": ["", "", ""]}})"}) {
    const std::string one = "Mill | in | Town: One }.: Two./";
    EXPECT_EQ(read(fmt::format("{0}\n{0}\n", row)), one + one);
    EXPECT_EQ(read(fmt::format("[{0},{0}]", row)), one + one);
    EXPECT_EQ(read(fmt::format("# Dev\n[\n  {{\n{0},\n\n  {{\n{0}\n]\n", row + 1)), one + one);
  }
  EXPECT_EQ(read(R"({"input": ["a | b | c"], "target": "One.", "references": []})"
                 "\n"
                 R"({"input": ["a | b | c"], "target": "Two.", "references": []})"
                 "\n"
                 R"({"input": ["d | e | f"], "target": "", "references": []})"),
            "a | b | c: One.: Two./d | e | f/");
}

TEST_F(PublishedForms, GemsCommonGenGivesItsReferences) {
  const std::vector<ConceptSet> sets = read_concept_sets(write(
      "f",
      R"({"concept_set_id": 0, "concepts": ["bee", "fly"], "target": "Bees fly.", "references": ["Bees fly.", "A bee flies."]})"));
  EXPECT_THAT(sets.at(0).concepts, ElementsAre("bee", "fly"));
  EXPECT_THAT(sets.at(0).sentences, ElementsAre("Bees fly.", "A bee flies."));
}

TEST_F(PublishedForms, AFaultInAnArrayHasItsLine) {
  const std::string good = "[\n{\"triples\": [\"a | b | c\"]}";
  EXPECT_INPUT_ERROR(read(good), "f:2: expected ',' or ']'");
  EXPECT_INPUT_ERROR(read(good + ",\n]"), "f:3: expected an object");
  EXPECT_INPUT_ERROR(read(good + "]\n[]"), "f:3: there is more after the JSON array");
  EXPECT_INPUT_ERROR(read(good + ",\n{\n\"triples\": x\n}]"), "f:4: invalid JSON");
  EXPECT_INPUT_ERROR(read(good + ",\n{\n\"triples\": [[1]]\n}]"),
                     "f:3: expected a string or a list of three");
  EXPECT_INPUT_ERROR(read("[]"), "there are no triples");
}

std::string entry_with(const std::string& texts) {
  return fmt::format(
      "<entries>\n<entry><modifiedtripleset><mtriple>a | b | "
      "c</mtriple></modifiedtripleset>{}</entry></entries>",
      texts);
}

TEST_F(PublishedForms, SeveralLanguagesNeedAChoice) {
  for (
      const std::string& text :
      {entry_with(R"(<lex lang="en">One.</lex><lex lang="ru">Один.</lex>)"),
       entry_with(R"(<lex lang="">One.</lex><lex xml:lang="RU-ru">Один.</lex>)"),
       "triples,text,lang\na | b | c,One.,en\na | b | c,Один.,ru\n"s,
       "\n"s +
           R"({"modified_triple_sets": {"mtriple_set": [["a | b | c"]]}, "lex": {"text": ["One.", "Один."], "lang": ["en", "ru"]}})"}) {
    EXPECT_INPUT_ERROR(read(text), "f:2: the texts are in several languages: en (1), ru (1)");
    EXPECT_INPUT_ERROR(read(text, {.language = "de"}), "the texts are not in 'de'");
    EXPECT_EQ(read(text, {.language = "en"}), "a | b | c: One./");
    EXPECT_EQ(read(text, {.language = "ru"}), "a | b | c: Один./");
    EXPECT_EQ(read(text, {.language = "all"}), "a | b | c: One.: Один./");
    EXPECT_NO_THROW(read(text, {.reads_texts = false}));
  }
  EXPECT_EQ(read(entry_with(R"(<lex lang="ru">Один.</lex>)")), "a | b | c: Один./");
}

TEST_F(PublishedForms, TheLanguageChoosesARepositorysRelease) {
  const auto split = [&](const std::filesystem::path& release, const char* language) {
    return shown(read_webnlg_split(release, "dev", WebnlgTask::kGeneration, {.language = language}));
  };
  write("release_v3.0/en/dev/1.xml", entry_with("<lex>English.</lex>"));
  EXPECT_INPUT_ERROR(split(folder, "ru"), "this release is English, not 'ru'");
  write("release_v3.0/ru/dev/1.xml", entry_with(R"(<lex lang="en">One.</lex><lex lang="ru">Один.</lex>)"));
  EXPECT_EQ(split(folder, ""), "a | b | c: English./");
  EXPECT_EQ(split(folder, "ru"), "a | b | c: Один./");
  EXPECT_INPUT_ERROR(split(folder / "release_v3.0/ru", ""), "1.xml:2: the texts are in several languages");
}

TEST_F(PublishedForms, AFormatThatIsNotReadIsNamed) {
  for (const auto& [text, name] : std::vector<std::pair<std::string, std::string>>{
           {"<?xml version=\"1.0\"?>\n<rdf:RDF xmlns:rdf=\"x\">\n</rdf:RDF>\n", "RDF/XML"},
           {"<graphml xmlns=\"x\">\n<graph/></graphml>\n", "GraphML"},
           {"<?xml version=\"1.0\"?>\n<gexf/>\n", "GEXF"},
           {"<!DOCTYPE html>\n<html></html>\n", "a web page"},
           {"{\n  \"@context\": {},\n  \"@id\": \"a\"\n}\n", "JSON-LD"},
           {R"({"head": {"vars": ["s"]}, "results": {"bindings": []}})", "a SPARQL result in JSON"},
           {R"({"directed": true, "nodes": [{"id": 1}], "links": []})", "node-link JSON"},
           {"{\n\"entries\": [\n{\"1\": {}}]}\n", "WebNLG's JSON"},
           {"{\n\"values\": []\n}\n", "one JSON object, not rows"},
           {"[\n[\"a\", \"b\", \"c\"]\n]\n", "a JSON array of lists"},
           {"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "a Git LFS pointer"},
           {"graph [\n node [\n id 1\n ]\n]\n", "GML"},
           {"digraph G {\n a -> b\n}\n", "DOT"},
           {"CREATE (a:Mill)-[:IN]->(b:Town)\n", "Cypher"},
           {"PAR1\x15\x04\x15\n\x15\0"s, "Parquet"},
           {"PK\x03\x04\x14\0"s, "a workbook"},
           {"\x28\xb5\x2f\xfd\x04", "Zstandard"}}) {
    EXPECT_INPUT_ERROR(read(text), name);
    EXPECT_INPUT_ERROR(read_concept_sets(write("f", text)), name);
  }
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "<?xml version=\"1.0\"?>\n<benchmark/>")), "this is XML");
  EXPECT_EQ(read("PAR1 | binds | thrombin\n"), "PAR1 | binds | thrombin/");
}

}  // namespace
}  // namespace kgtrain
