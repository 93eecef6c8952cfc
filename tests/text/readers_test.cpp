#include <fmt/format.h>

#include "tests/support/input_files.h"
#include "text/datasets/commongen.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using ConceptFiles = InputFiles;
using GraphFiles = InputFiles;

TEST_F(ConceptFiles, EveryFormGivesTheSameSet) {
  for (const char* line : {"dog café catch", " Dog\tCAFE\u0301\tcatch ", "dog_N#café#catch_V",
                           "dog, café, catch,", "dog;café;dog;catch", R"({"concept_set": "dog#café#catch"})",
                           R"({"concepts": ["dog", "caf\u00e9", "catch"], "target": ""})"}) {
    const auto sets = read_concept_sets(write("f", fmt::format("\n{}\n\n", line)));
    ASSERT_EQ(sets.size(), 1) << line;
    EXPECT_THAT(sets[0].concepts, ElementsAre("dog", "café", "catch"));
    EXPECT_EQ(sets[0].origin.line, 2);
  }
  EXPECT_THAT(read_concept_sets(write("f", "dog_N vitamin_c catch_V"))[0].tags, ElementsAre("N", "", "V"));
  EXPECT_THAT(read_concept_sets(write("f", "ice cream, eat"))[0].concepts, ElementsAre("ice cream", "eat"));
}

TEST_F(ConceptFiles, RepeatedLinesAreOneSetOnlyWithSentences) {
  const auto file = write("f", "a b\na b\nb a\n");
  EXPECT_EQ(read_concept_sets(file).size(), 3);
  const auto sets = read_concept_sets(file, write("s", " One. \nTwo.\nThree.\n\n"));
  ASSERT_EQ(sets.size(), 2);
  EXPECT_THAT(sets[0].sentences, ElementsAre("One.", "Two."));
  const std::string record = "{\"concepts\": [\"a\"], \"target\": \"One.\"}\n";
  EXPECT_THAT(read_concept_sets(write("f", record + record))[0].sentences, ElementsAre("One.", "One."));
}

TEST_F(ConceptFiles, LemmasAreRepairedOnlyWhereTheSentencesConfirmIt) {
  const auto sets = read_concept_sets(write("f", "woode hill\ntufte chart\nbricke\n"),
                                      write("s", "A wooded hill.\nTufte drew a tufted chart.\nA wall.\n"));
  EXPECT_EQ(sets[0].concepts[0], "wood");
  EXPECT_EQ(sets[1].concepts[0], "tufte");
  EXPECT_EQ(sets[2].concepts[0], "bricke");
}

TEST_F(ConceptFiles, WhatIsLeftOutIsReported) {
  testing::internal::CaptureStderr();
  read_concept_sets(write("f", R"({"concept_set": "a#b#a", "scene": ["", " ", "A b."]})"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("in their set: 1"), HasSubstr("empty sentences left out: 2")));
}

TEST_F(ConceptFiles, ErrorsHaveFileAndLine) {
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "\n{\"concept_set\": \"a")), "f:2: invalid JSON");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "\n{\"scene\": []}")), "f:2: the record has no concepts");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", R"({"concept_set": "a", "scene": [true]})")),
                     "f:1: expected a string or a number, found true");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "a\n##")), "f:2: the set has no concepts");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "// title\n{}")), "f:2: the file mixes JSON");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", " \n")), "f: there are no concept sets");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "a\nb\n"), write("s", "A.\n")),
                     "f:2: this line has no partner");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "a\n"), write("s", "A.\nB.")),
                     "s:2: this line has no partner");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "\nb\n"), write("s", "A.\nB.")),
                     "f:1: the set has no concepts");
  std::string many;
  for (int index = 0; index <= kMaxConceptsInSet; ++index) many += fmt::format("w{} ", index);
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", many)), "f:1: the set has 65 concepts");
}

TEST_F(ConceptFiles, BrokenAndAmbiguousTablesAreRefused) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"concepts,sentence\na,One.\nb\n", "f:3: a line needs 2 fields, found 1"},
           {"concepts,sentence\na,One, two.\n", "f:2: a line needs 2 fields, found 3"},
           {"a b\tOne is here.\nc d\n", "f:2: a line needs 2 fields, found 1"},
           {"concepts,sentence\na,\"One.\nb,Two.\n", "f:2: a quote is not closed"},
           {"concepts\tsentence\na\t\"One.\nb\tTwo.\"\n", "f:2: a quote is not closed before the next row"},
           {"a,One.\nconcepts,sentence\n", "f:1: this could be a row or a title"},
           {"dog run, A dog runs.\n", "f:1: the concept 'A dog runs.' looks like a sentence"},
           {"concepts,sentence\n['a' 'b'],One.\n", "f:2: a field holds a list"},
           {"{\"concepts\": \"a\"} {}\n", "JSON Lines has one whole object on each line"},
           {"concepts,sentence\n", "f: there are no concept sets"}}) {
    EXPECT_INPUT_ERROR(read_concept_sets(write("f", text)), error);
  }
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "concepts\na\n"), write("s", "A is here.\nB.\n")),
                     "f:1: this is a header or a comment");
}

TEST_F(ConceptFiles, WhatATableHasBesidesIsReported) {
  testing::internal::CaptureStderr();
  read_concept_sets(write("f", "Title\nconcepts,sentense\n# note\na,One.\nb,Two.\n"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("passed over: 3"), HasSubstr("values of 'sentense' not read: 2")));
}

std::string xml_entry(const std::string& subject) {
  return fmt::format("<entry><modifiedtripleset><mtriple>{} | p | o</mtriple></modifiedtripleset></entry>",
                     subject);
}

TEST_F(GraphFiles, BlankLinesSeparateGraphs) {
  const auto entries = read_graphs(write("f", "<a>\tp\tb|c\nd|q|e\n \n\nCafe\u0301\tr\tf"));
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0].triples, (Triples{{"<a>", "p", "b|c"}, {"d", "q", "e"}}));
  EXPECT_EQ(entries[1].triples, (Triples{{"Café", "r", "f"}}));
  EXPECT_EQ(entries[1].origin.line, 5);
}

TEST_F(GraphFiles, ANameThatAColumnCouldHaveMakesNoHeader) {
  EXPECT_EQ(as_text(read_graphs(write("f", "Ruth | hit | triples\nRuth\thit\ttriple\n")).at(0).triples),
            "Ruth | hit | triples; Ruth | hit | triple");
}

TEST_F(GraphFiles, ReadsPlansAndReportsWhatItLeavesOut) {
  testing::internal::CaptureStderr();
  const auto entries = read_graphs(write("f", R"(<benchmark><entries>
    <entry category="Food"><modifiedtripleset>
      <mtriple>A_&_B | p | "x y"</mtriple><mtriple>C &amp; D | q | z</mtriple></modifiedtripleset>
      <lex> Plain. </lex><lex><text/></lex>
      <lex><sortedtripleset><sentence><striple>C &amp; D | q | z</striple><striple>no | such | one</striple></sentence>
        <sentence><striple>A_&_B | p | x_y</striple><striple>C &amp; D | q | z</striple></sentence>
      </sortedtripleset><text>Planned.</text></lex>
    </entry></entries></benchmark>)"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("empty texts left out: 1"), HasSubstr("no input triple: 1"),
                             HasSubstr("their plan: 1")));
  const GraphEntry& entry = entries.at(0);
  EXPECT_EQ(entry.triples, (Triples{{"A_&_B", "p", "\"x y\""}, {"C & D", "q", "z"}}));
  EXPECT_EQ(entry.origin.line, 2);
  ASSERT_EQ(entry.texts.size(), 2);
  EXPECT_EQ(entry.texts[0].text, "Plain.");
  EXPECT_THAT(entry.texts[0].order, ElementsAre());
  EXPECT_THAT(entry.texts[1].order, ElementsAre(1, 0));
}

TEST_F(GraphFiles, TakesTheEnglishReleaseFromTheOfficialRepository) {
  for (const char* name :
       {"release_v3.0/en/dev/2/b", "release_v3.0/en/dev/1/a", "release_v3.0/en/dev/1/._a",
        "release_v3.0/ru/dev/1/a", "release_v2.1/xml/dev/1/a", "release_v3.0/en/train/1/a"}) {
    write(std::string(name) + ".xml", xml_entry(name));
  }
  std::vector<std::string> subjects;
  for (const GraphEntry& entry : read_webnlg_split(folder, "dev"))
    subjects.push_back(entry.triples[0].subject);
  EXPECT_THAT(subjects, ElementsAre("release_v3.0/en/dev/1/a", "release_v3.0/en/dev/2/b"));
}

TEST_F(GraphFiles, JsonLinesAndNTriples) {
  const Triples first{{"Café_Nord", "motto", "say \"a | b\""}, {"Café_Nord", "seats", "12"}};
  for (const char* text :
       {R"({"triples": [["Café_Nord", "motto", "say \"a | b\""], ["Café_Nord", "seats", 12]]}
                              {"triples": ["a | b | c"]})",
        R"(# Two graphs.
                              <http://x.org/Caf\u00e9_Nord> <http://x.org/v#motto> "say \"a | b\""@en .
                              <http://x.org/Café_Nord> <http://x.org/seats> "12"^^<http://x.org/int> .

                              <a> <b> <c> .)"}) {
    const std::vector<GraphEntry> graphs = read_graphs(write("f", text));
    ASSERT_EQ(graphs.size(), 2);
    EXPECT_EQ(as_text(graphs[0].triples), as_text(first));
    EXPECT_EQ(as_text(graphs[1].triples), "a | b | c");
  }
  EXPECT_INPUT_ERROR(read_graphs(write("f", "<a> <b> <c> .\n<a> <b> .")), "f:2: expected an object");
  EXPECT_INPUT_ERROR(read_graphs(write("f", R"({"triples": [["a", "b"]]})")), "f:1: expected a string");
  EXPECT_INPUT_ERROR(read_graphs(write("f", R"({"facts": ["a | b | c"]})")), "`columns: [triples=facts]`");
}

TEST_F(GraphFiles, BrokenAndAmbiguousFilesAreRefused) {
  std::string many = "id,subject,predicate,object\n";
  for (int index = 0; index <= kMaxTriplesInGraph; ++index) many += fmt::format("1,a,b,{}\n", index);
  std::string nested;
  for (int depth = 0; depth < 65; ++depth) nested = fmt::format("<entry>\n{}</entry>", nested);
  const auto with_text = [](const char* text) {
    return xml_entry("a").insert(7, fmt::format("\n<lex>{}</lex>", text));
  };
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"a,b,c\na,b,c, d\n", "f:2: a line needs 3 fields, found 4"},
           {"id\tsubject\tpredicate\n1\ta\tb\n",
            "f:1: this looks like a header, but it has no object column"},
           {"// Mine\n{\"subject\": 1, \"predicate\": 2, \"object\": 3}\n", "f:2: the file mixes JSON"},
           {"triples,text\na | b | c; d; e | f | g,One.\n", "f:2: cannot tell where a triple ends"},
           {"triples,text,order\na | b | c; d | e | f,One.,0 1\n", "f:2: the order has '0'"},
           {"triples,text,order\na | b | c; d | e | f,One.,2 2\n", "f:2: the order has '2'"},
           {"subject,predicate,object\na,,c\n", "f:2: a field of the triple is empty"},
           {with_text("One <b>two</b>."), "f:2: there is a <b> within the text"},
           {with_text("&#xD83D;"), "f:2: a reference such as"},
           {nested, "f:65: the XML is nested more than 64 deep"},
           {many, "f:2: the graph has more than 256 triples"}}) {
    EXPECT_INPUT_ERROR(read_graphs(write("f", text)), error);
  }
}

TEST_F(GraphFiles, ErrorsHaveFileAndLine) {
  EXPECT_INPUT_ERROR(read_graphs(write("f", "a | b | c\na | b")), "f:2: a triple needs 3 fields, found 2");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "a | b | c|d")), "f:1: a triple needs 3 fields, found 4");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "a |  | c")), "f:1: a field of the triple is empty");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "\n")), "f: there are no triples");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "<entries>\n\n" + xml_entry("a | b") + "</entries>")),
                     "f:3: a triple needs");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "<entries>\n<entry/></entries>")),
                     "f:2: the entry has no triples");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "<entries>\n<entry>\n</entries>")), "f:3: invalid XML");
  EXPECT_INPUT_ERROR(read_graphs(write("f", "<benchmark/>")), "f: the XML has no <entry>");
  std::string many;
  for (int index = 0; index <= kMaxTriplesInGraph; ++index) many += "a | b | c\n";
  EXPECT_INPUT_ERROR(read_graphs(write("f", many)), "f:1: the graph has more than 256 triples");
  EXPECT_INPUT_ERROR(read_webnlg_split(folder, "dev"), "no XML files in a folder named 'dev'");
  EXPECT_INPUT_ERROR(read_webnlg_split(folder / "f", "dev"), "f: cannot read the archive");
  EXPECT_INPUT_ERROR(read_webnlg_split(folder / "absent", "dev"), "absent: cannot open");
  write("one/dev/a.xml", xml_entry("a"));
  write("two/dev/a.xml", xml_entry("a"));
  EXPECT_INPUT_ERROR(read_webnlg_split(folder, "dev"), "several releases here: one/dev, two/dev");
}

}  // namespace
}  // namespace kgtrain
