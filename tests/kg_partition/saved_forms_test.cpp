// Every reader, on its file as people save it.

#include <fmt/ranges.h>
#include <zlib.h>

#include "base/config/config.h"
#include "kg_partition/grounding/lexicon.h"
#include "kg_partition/grounding/word_vectors.h"
#include "tests/kg_partition/graph_fixture.h"
#include "tests/support/input_files.h"
#include "text/datasets/commongen.h"
#include "text/datasets/generated_graphs.h"
#include "text/datasets/graph_input.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// For characters below U+10000.
std::string as_utf16(const std::string& text) {
  std::string bytes = "\xff\xfe";
  for (const Character& character : characters(text))
    bytes += {static_cast<char>(character.code), static_cast<char>(character.code >> 8)};
  return bytes;
}

class SavedForms : public InputFiles {
 protected:
  using Show = std::string (*)(const fs::path&);

  fs::path write_gzipped(const std::string& text) const {
    gzFile file = gzopen((folder / "f").c_str(), "wb");
    gzwrite(file, text.data(), text.size());
    gzclose(file);
    return folder / "f";
  }

  // Each of `texts`, however it is encoded and spaced, is shown as `expected`. Cut short, it is refused.
  void expect_all(Show show, const std::string& expected, const std::vector<std::string>& texts) const {
    for (const std::string& text : texts) {
      const std::map<std::string, std::string> forms{{"clean", text},
                                                     {"byte order mark", "\xef\xbb\xbf" + text},
                                                     {"CRLF", replaced(text, "\n", "\r\n")},
                                                     {"UTF-16", as_utf16(replaced(text, "\n", "\r\n"))},
                                                     {"blank lines", "\n \n" + text + "\n\n"},
                                                     {"no final newline", text.substr(0, text.size() - 1)},
                                                     {"stray spaces", replaced(text, "\n", "  \n")},
                                                     {"decomposed", replaced(text, "é", "e\u0301")}};
      for (const auto& [name, bytes] : forms) {
        SCOPED_TRACE(fmt::format("{}: {}", name, text));
        EXPECT_EQ(show(write("f", bytes)), expected);
      }
      EXPECT_EQ(show(write_gzipped(text)), expected);
      fs::resize_file(folder / "f", fs::file_size(folder / "f") - 9);
      EXPECT_INPUT_ERROR(show(folder / "f"), ": the gzip data is cut short");
    }
  }
};

std::string show_graph(const fs::path& file) {
  const WholeGraph graph = read_alone({.file = file});
  std::string shown;
  for (const auto& [fact, weight] : graph.facts) {
    shown += fmt::format("{} {} {} {}/", graph.names[fact.head], graph.relations[fact.relation],
                         graph.names[fact.tail], weight);
  }
  return shown;
}

TEST_F(SavedForms, Graph) {
  expect_all(
      show_graph, "café IsA shop 1/ice_cream IsA food 1/",
      {"café\tIsA\tshop\nice cream\tIsA\tfood\n", "café,IsA,shop\n\n,,\nice cream,IsA,food,\n",
       "café | IsA | shop\nice\u00a0cream | IsA | food\n", "café IsA shop\n\"ice cream\" IsA food\n",
       "Café ; isa ; SHOP\n ICE  CREAM;IsA;Food\n", "My small graph\ncafé\tIsA\tshop\nice cream\tIsA\tfood\n",
       "\"café\",\"IsA\",\"shop\"\n\"\",\"\",\"\"\n\"ice cream\",\"IsA\",\"food\"\n",
       "Shops, foods\n\n,Object,Subject ,Predicate\n0,shop,café,IsA\n1,food,ice cream,IsA\n",
       "e1,relation,e2\ncafé,IsA,shop\ne1,relation,e2\nice cream,IsA,food\n",
       ("{\"head\": \"café\", \"relation\": \"IsA\", \"tail\": \"shop\"}\n\n"
        "{\"Subject\": \" Ice cream\", \"predicate\": \"IsA\", \"object\": \"food\"}\n")});
  expect_all(
      show_graph, "café IsA shop 2.5/",
      {"head,relation,tail,weight\ncafé,IsA,shop,2.5\n",
       "sep=;\nweight;head;relation;tail\n2,5;café;IsA;shop\n",
       "{\"start\": \"/c/en/café/n\", \"rel\": \"/r/IsA\", \"end\": \"/c/en/shop\", \"weight\": 2.5}\n",
       "/a/[/r/IsA/,x]\t/r/IsA\t/c/en/café\t/c/en/shop\t{\"weight\": 2.5}\n",
       ("uri,relation,start,end,facts\n"
        "\"/a/[/r/IsA/,x]\",/r/IsA,/c/en/café,/c/en/shop,\"{\"\"a\"\": 1, \"\"weight\"\": 2.5}\"\n")});
  expect_all(show_graph, "Café near b 1/", {"#note\n<Café> <near> <b> .\n"});
}

std::string show_vectors(const fs::path& file) {
  const WordVectors vectors = WordVectors::read_text(file);
  return fmt::format("{} {}", vectors.of_term("café"), vectors.of_term("ice_cream"));
}

TEST_F(SavedForms, WordVectors) {
  expect_all(
      show_vectors, "[0.6, -0.8] [0, 1]",
      {"café 1.5 -2\nice_cream 0 2\n", "2 2\nCafé  1.5 -2e0\n\nice cream 0 2\n",
       "café\t1.5\t-2\nice cream\t0\t2\n", "My vectors of 2024\nword,d1,d2\ncafé, 1.5, -2,\nice cream,0,2\n",
       ",0,1\ncafé,1.5,-2\nice cream,0,2\n", "\"café\";\"1,5\";\"-2\"\n\"ICE CREAM\";\"0\";\"2\"\n",
       "{\"word\": \"café\", \"vector\": [1.5, -2]}\n{\"Word\": \"ice cream\", \"embedding\": [0, 2]}\n"});
}

std::string show_lexicon(const fs::path& file) {
  const Lexicon lexicon = Lexicon::read(file);
  return fmt::format("{} {} {}", lexicon.tags("café"), lexicon.tags("red"), lexicon.lemmas("cafés"));
}

std::string show_wordnet(const fs::path& nouns) {
  const fs::path folder = nouns.parent_path();
  fs::copy_file(nouns, folder / "index.noun", fs::copy_options::overwrite_existing);
  for (const char* name : {"index.verb", "index.adj", "index.adv"}) replace_file(folder / name, "");
  return show_lexicon(folder);
}

TEST_F(SavedForms, Lexicon) {
  expect_all(
      show_lexicon, "1 4 [\"café\"]",
      {"café\tnoun\nred\tadjective\n", "café n\nred a\n", "Words\nPart of speech;Word\nN;Café\n\"ADJ\";red\n",
       "{\"word\": \"café\", \"pos\": \"n\"}\n{\"word\": \"red\", \"pos\": \"a\"}\n"});
  expect_all(show_wordnet, "1 0 [\"café\"]", {"  1 red licence\ncafé n 1\n", " Café\tn 1\n"});
}

std::string show_sets(const std::vector<ConceptSet>& sets) {
  std::string shown;
  for (const ConceptSet& set : sets)
    shown += fmt::format("{}: {}/", fmt::join(set.concepts, "+"), fmt::join(set.sentences, "+"));
  return shown;
}

std::string show_concepts(const fs::path& file) { return show_sets(read_concept_sets(file)); }

TEST_F(SavedForms, ConceptSets) {
  expect_all(
      show_concepts, "dog+café: /cat+nap: /",
      {"dog café\ncat nap\n", "# Inputs\nDog, Café,\n\n,,\n\"cat\",\"nap\"\n", "dog_n#café_n\ncat_N#nap_V\n",
       "My inputs\nConcepts\n\"dog, café\"\ncat|nap\n", "id;concept_set\n1;dog café\n2;cat#nap\n",
       "{\"Concepts\": \"dog café\"}\n{\"concept_set\": [\"cat \", \"NAP\"]}\n"});
}

TEST_F(SavedForms, ConceptsWithSentences) {
  expect_all(show_concepts, "dog+café: A dog, in a café.+A \"café\" dog./cat+nap: The cat naps./",
             {"dog café\tA dog, in a café.\ndog café\tA \"café\" dog.\ncat nap\tThe cat naps.\n",
              "dog café,\"A dog, in a café.\"\nDOG  CAFÉ,\"A \"\"café\"\" dog.\"\n\ncat nap,The cat naps.\n",
              "src;tgt\ndog#café;A dog, in a café.\ndog#café;A \"café\" dog.\ncat#nap;The cat naps.\n",
              ("Pairs\n\nSentence,ID,Concepts\n\"A dog, in a café.\",1,\"dog, café\"\n"
               "\"A \"\"café\"\" dog.\",2,dog café\n The cat naps. ,3,cat nap\n"),
              ("concept 1|concept 2|concept 3|text 1|text 2\n"
               "dog|café||A dog, in a café.|A \"café\" dog.\ncat||nap||The cat naps.\n"),
              (R"({"concept_set": "dog_N#café_N", "scene": ["A dog, in a café.", "A \"café\" dog."]})"
               "\n{\"concepts\": [\"cat\", \"nap\"], \"sentence\": \"The cat naps.\"}\n")});
  EXPECT_EQ(show_concepts(write("f", "concepts,text\r\ncat,\"The cat\r\nnaps.\"\r\n")),
            "cat: The cat naps./");
  EXPECT_EQ(show_sets(read_concept_sets(write("f", as_utf16("Concepts\r\nCat nap")),
                                        write("s", "\xef\xbb\xbfsentence\n The cat naps. \n\n"))),
            "cat+nap: The cat naps./");
}

std::string show_graphs(const fs::path& file) {
  std::string shown;
  for (const GraphEntry& graph : read_graphs(file)) {
    shown += as_text(graph.triples);
    for (const auto& [text, order, language] : graph.texts)
      shown += fmt::format(": {}{}", text, fmt::join(order, ""));
    shown += "/";
  }
  return shown;
}

TEST_F(SavedForms, Triples) {
  expect_all(
      show_graphs, "Café | in | A, B; Café | seats | 9/X | p | y/",
      {"Café | in | A, B\nCafé|seats|9\n\nX | p | y\n",
       "My graphs\n Café\tin\tA, B\nCafé\tseats\t9\n\n\nX\tp\ty\n",
       "Café,in,\"A, B\"\nCafé,seats,9\n,,\nX,p,y\n", "\"Café | in | A, B\"\nCafé | seats | 9\n\nX | p | y\n",
       "\"Café\"\t\"in\"\t\"A, B\"\n\"Café\"\t\"seats\"\t\"9\"\n\n\"X\"\t\"p\"\t\"y\"\n",
       "Title||\n\nCafé|in|A, B|\nCafé\tseats\t9\n\nX|p|y|\n",
       "\"Café\"|\"in\"|\"A, B\"\n\"Café\"|\"seats\"|\"9\"\n\n\"X\"|\"p\"|\"y\"\n",
       "Subject | Predicate | Object\nCafé | in | A, B\nCafé | seats | 9\n\nX | p | y\n",
       "ID;Head;Relation;Tail\n1;Café;in;A, B\n2;X;p;y\n\n1;Café;seats;9\n",
       "<Café> <in> \"A, B\" .\n<Café> <seats> \"9\" .\n\n#next\n<X> <p> <y> .\n"});
}

TEST_F(SavedForms, TriplesWithTexts) {
  expect_all(
      show_graphs, "Café | in | A&B; Café | seats | 9: A café, in A&B./X | p | y: X is y.: So is X./",
      {"Café | in | A&B; Café | seats | 9\tA café, in A&B.\nX | p | y\tX is y.\nX | p | y\tSo is X.\n",
       ("Pairs\nText,Triples\n\"A café, in A&B.\",\"Café | in | A&B\nCafé | seats | 9\"\n"
        "X is y.,X|p|y\nSo is X.,X | p | y\n"),
       ("id;subject;predicate;object;text\na;Café;in;A&B;A café, in A&B.\na;Café;seats;9;\n"
        "b;X;p;y;X is y.\nb;X;p;y;So is X.\n"),
       (R"({"triples": [["Café", "in", "A&B"], {"subject": "Café", "property": "seats", "object": 9}], "text": "A café, in A&B."})"
        "\n{\"Triples\": \"X | p | y\", \"texts\": [\"X is y.\", \" So is X.\"]}\n"),
       ("<entries>\n<entry><modifiedtripleset><mtriple>Café | in | A&B</mtriple>\n<mtriple> Café|seats|9 "
        "</mtriple>"
        "</modifiedtripleset><lex>A café, <!-- cut -->in "
        "<![CDATA[A&B]]>.</lex></entry>\n<entry><modifiedtripleset>"
        "<mtriple>X | p | y</mtriple></modifiedtripleset><lex>X is y.</lex><lex>So is "
        "X.</lex></entry></entries>\n")});
  expect_all(show_graphs, "a | p | b; a | q | c;d: One.10/e | p | f: Two./",
             {"triples,text,order\na | p | b; a | q | c;d,One.,2 1\ne | p | f,Two.,\n",
              R"({"triples": ["a | p | b", "a | q | c;d"], "text": "One.", "order": [2, 1]})"
              "\n{\"triples\": [\"e | p | f\"], \"text\": \"Two.\"}\n"});
  expect_all(show_graphs, "a | p | b; a | q | c: One./e | p | f: Two./",
             {"subject,predicate,object,text\na,p,b,One.\n\na,q,c,One.\ne,p,f,Two.\n"});
}

TEST_F(SavedForms, ExtractedTriples) {
  expect_all(
      [](const fs::path& file) { return read_generated_graphs(file).at(0).at(0); }, "Café | in | A&B",
      {"<entry><generatedtripleset>\n<gtriple> Café | in | A&B</gtriple></generatedtripleset></entry>\n"});
}

std::string show_configuration(const fs::path& file) {
  const ConfigSection config = ConfigSection::load(file);
  config.choice("device", {"auto", "cpu"});
  config.section("graph").integer("parts", 1);
  config.section("graph").flag("loops", false);
  config.reject_unknown_keys();
  return config.resolved_yaml();
}

TEST_F(SavedForms, Configuration) {
  expect_all(show_configuration, "device: cpu\ngraph:\n  parts: 8\n  loops: true\n",
             {"device: cpu\ngraph:\n  parts: 8\n  loops: true\n",
              "# A café\n---\nDevice : CPU\n\nGRAPH: {\"parts\": '8', Loops:   TRUE}\n---\n"});
}

}  // namespace
}  // namespace kgtrain
