#include <fmt/format.h>

#include "tests/support/input_files.h"
#include "text/rdf/iri.h"
#include "text/rdf/literal_words.h"
#include "text/rdf/rdf_graphs.h"
#include "text/rdf/rdf_parser.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RdfFiles : public InputFiles {
 protected:
  static constexpr const char* kPrefixes =
      "@prefix : <http://x.org/> . PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#> "
      "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix schema: <https://schema.org/> . "
      "@prefix foaf: <http://xmlns.com/foaf/0.1/> .\n";

  std::vector<std::string> said(const std::string& name, const std::string& text,
                                const RdfNaming& naming = {}) {
    std::vector<std::string> graphs;
    testing::internal::CaptureStderr();
    try {
      for (const GraphEntry& graph : read_rdf_graphs(PeekedText(write(name, text)), naming))
        graphs.push_back(as_text(graph.triples));
    } catch (const InputError& error) {
      graphs = {error.what()};
    }
    log = testing::internal::GetCapturedStderr();
    return graphs;
  }

  std::vector<std::string> turtle(const std::string& text, const RdfNaming& naming = {}) {
    return said("f.ttl", kPrefixes + text, naming);
  }

  std::string log;
};

TEST(Iris, TheLocalNameIsDecodedAndKeepsItsSlashes) {
  for (const auto& [iri, name] : std::vector<std::pair<const char*, const char*>>{
           {"http://dbpedia.org/resource/AC/DC", "AC/DC"},
           {"http://fr.dbpedia.org/resource/Montr%C3%A9val_%28Norland%29", "Montréval_(Norland)"},
           {"http://dbpedia.org/resource/Who_Goes_There?", "Who_Goes_There?"},
           {"http://dbpedia.org/resource/Node.php", "Node.php"},
           {"https://en.wikipedia.org/wiki/24/7_service", "24/7_service"},
           {"http://x.org/resource/city/Eastmere", "Eastmere"},
           {"http://x.org/things/Mortar_75/27", "Mortar_75/27"},
           {"http://x.org/Person/Ann", "Ann"},
           {"http://x.org/v#a%2Fb", "a/b"},
           {"http://x.org/100%", "100%"},
           {"http://x.org/Latin%E9", "Latin%E9"},
           {"http://conceptnet.io/c/en/ice_cream/n", "ice_cream"},
           {"dog", "dog"}})
    EXPECT_EQ(local_name(iri), name);
  for (const char* address : {"http://x.org", "http://x.org/a/", "http://x.org/index.HTML",
                              "http://x.org/a?b=c", "mailto:ann@x.org", "urn:isbn:1"})
    EXPECT_EQ(local_name(address), address);
}

TEST(Literals, AreWrittenAsAPersonWould) {
  const std::string xsd(kXsdNamespace), dbpedia = "http://dbpedia.org/datatype/";
  for (const auto& [value, datatype, words] : std::vector<std::array<std::string, 3>>{
           {"7.355E2", xsd + "double", "735.5"},
           {"-5.0e+6", xsd + "float", "-5000000"},
           {"1.5E-3", xsd + "double", "0.0015"},
           {"6.02E23", xsd + "double", "6.02E23"},
           {"+0031", xsd + "nonNegativeInteger", "31"},
           {"1533.0", xsd + "decimal", "1533.0"},
           {"12345678901234567890.1", xsd + "decimal", "12345678901234567890.1"},
           {"007", xsd + "string", "007"},
           {"about 5", xsd + "integer", "about 5"},
           {"1", xsd + "boolean", "true"},
           {"+1967-11-07T00:00:00Z", xsd + "dateTime", "1967-11-07"},
           {"1967-00-00T00:00:00Z", xsd + "dateTime", "1967"},
           {"1967-11-07T14:30:00.000-05:00", xsd + "dateTime", "1967-11-07 14:30 UTC-05:00"},
           {"1967-11-07T00:00:09", xsd + "dateTime", "1967-11-07 00:00:09"},
           {"1967-11-07+02:00", xsd + "date", "1967-11-07"},
           {"0800-01-01T00:00:00+02:00", xsd + "gYear", "800"},
           {"1967-1970", xsd + "gYear", "1967-1970"},
           {"09:05:00Z", xsd + "time", "09:05 UTC"},
           {"P1Y0M2DT30M", xsd + "duration", "1 year 2 days 30 minutes"},
           {"5.0E6", dbpedia + "euro", "5000000 euros"},
           {"1", dbpedia + "usDollar", "1 US dollar"},
           {"9", dbpedia + "poundSterling", "9 pounds sterling"},
           {"90", dbpedia + "kilometrePerHour", "90 kilometres per hour"},
           {"-4", "http://qudt.org/vocab/unit/DEG_C", "-4 degrees Celsius"},
           {"3", "http://x.org/units#squareFoot", "3 square feet"},
           {"01234", "http://x.org/zipCode", "01234"},
           {" two\nlines", "", "two lines"}})
    EXPECT_EQ(literal_words(value, datatype, "").text, words);
}

TEST_F(RdfFiles, AreKnownByNameOrByContent) {
  for (const char* text :
       {"# c\n@prefix a: <b> .", "prefix a: <b>", "<a> <b> <c> <d> .", "_:a\t<b>\t\"x | y\"\t.",
        "<http://x.org/a>\n  <b> <c> .", "<a> a <B> ;", "A title\n<a> <b> <c> ."})
    EXPECT_TRUE(is_rdf(PeekedText(write("f", text)))) << text;
  for (const char* text :
       {"<a> | <b> | Inc.", "<a>\t<b>\t<c>", "<a>,b,c.", "base\t<b>\tc", "<?xml?>\n<a> <b> c.", ""})
    EXPECT_FALSE(is_rdf(PeekedText(write("f", text)))) << text;
  EXPECT_TRUE(is_rdf(PeekedText(write("F.TTL", "[] a [] ."))));
  EXPECT_THAT(said("f.nt", "<dog> <isA> <pet> ."), ElementsAre("dog | isA | pet"));
}

TEST_F(RdfFiles, LabelsAreChosenByLanguageAndThenByProperty) {
  const std::string text = R"(:a :p :b, :c, :d .
    :a schema:name "Name"@en ; skos:prefLabel "Preferred"@EN ; rdfs:label "Plain", "Nom"@fr .
    :b rdfs:label "Colour"@en-GB, "Any"@mul . :c rdfs:label "Seul"@fr . :d foaf:name "Ann" .)";
  EXPECT_THAT(turtle(text), ElementsAre("Preferred | p | Colour; Preferred | p | c; Preferred | p | Ann"));
  EXPECT_THAT(log, HasSubstr("labelled only in other languages than 'en': 1"));
  EXPECT_THAT(turtle(text, {.language = "fr"}), ElementsAre("Nom | p | Any; Nom | p | Seul; Nom | p | Ann"));
  EXPECT_THAT(
      turtle(R"(:a rdfs:label "Ann" ; foaf:name "Ann Lee" ; :motto "Go"@en, "Va"@fr ; :song "Vola"@it .)"),
      ElementsAre("Ann | name | Ann Lee; Ann | motto | Go; Ann | song | Vola"));
  EXPECT_THAT(
      turtle(R"(:a <http://x.org/prop/direct/P1> "5"^^:U1 . <http://x.org/entity/P1> rdfs:label "depth" .
                        :U1 rdfs:label "fathoms" .)"),
      ElementsAre("a | depth | 5 fathoms"));
}

TEST_F(RdfFiles, ASeparateFileOutranksTheGraphsLabels) {
  for (const char* labels :
       {"Q1\tFalcon Tower\nhttp://x.org/P1\tlocation\n",
        "id,label,language\nwd:Q1,Tour,fr\nwd:Q1,Falcon Tower,en\n<http://x.org/P1>,location,\n",
        "?item\t?itemLabel\n<http://x.org/Q1>\t\"Falcon Tower\"@en\nP1\t'location'@en\nP1\t'lieu'@fr\n",
        "{\"id\": \"Q1\", \"label\": \"Falcon Tower\"}\n{\"id\": \"P1\", \"label\": \"location\"}\n",
        ("@prefix s: <http://schema.org/> . <http://x.org/Q1> s:name 'Falcon Tower' . <http://x.org/P1> "
         "s:name 'location' .")}) {
    EXPECT_THAT(turtle(":Q1 rdfs:label 'Old'@en ; :P1 :Q2 .", {.labels = write("labels", labels)}),
                ElementsAre("Falcon Tower | location | Q2"))
        << labels;
  }
  std::vector<GraphEntry> table{{.triples = {{"Q1", "P1", "Q2"}, {"Q1", "floors", "31"}}}};
  apply_labels(table, {.labels = write("labels", "Q1\tEastmere\nQ2\tEastmere\nP1\tnear\n")});
  EXPECT_EQ(as_text(table[0].triples), "Eastmere | near | Eastmere (2); Eastmere | floors | 31");
  turtle(":a :b :c .", {.labels = write("labels", "Q1\tEastmere\n")});
  EXPECT_THAT(log, HasSubstr("none of its ids is in"));
  EXPECT_THAT(turtle(":a :b :c .", {.labels = write("labels", "id,label,lang\nQ1,Tour,fr\n")}),
              ElementsAre(HasSubstr("no label in the language 'en'")));
  EXPECT_THAT(turtle(":a :b :c .", {.labels = write("labels", "Q1\tTower\ta tall house\n")}),
              ElementsAre(HasSubstr("labels:1: the language 'a tall house' is no tag")));
}

TEST_F(RdfFiles, NodesOfOneNameStayApartWithinAGraph) {
  const std::string text =
      ":a :twin :b, :c .\n\n:b :in :d .\n:a rdfs:label 'X' . :b rdfs:label 'X' . :c rdfs:label 'X (2)' .";
  EXPECT_THAT(turtle(text), ElementsAre("X | twin | X (3); X | twin | X (2)", "X | in | d"));
  EXPECT_THAT(log, HasSubstr("apart from one that agrees: 1 ('X (3)')"));
  EXPECT_THAT(turtle(text, {.one_graph = true}), ElementsAre(HasSubstr("X (3) | in | d")));
}

TEST_F(RdfFiles, StructuresAreSaidPlainly) {
  EXPECT_THAT(
      turtle(R"(:AC\/DC :members ( :Ann ( :Bo ) ) ; :postalAddress [ :city "Eastmere" ] ; :note "", () ;
                        foaf:homepage <http://y.org/about> ; :size 3, "3", "3"^^:odd .)"),
      ElementsAre(
          "AC/DC | members | Ann; AC/DC | members | Bo; AC/DC | postalAddress | AC/DC postal address; "
          "AC/DC postal address | city | Eastmere; AC/DC | homepage | http://y.org/about; AC/DC | size | 3"));
  for (const char* report :
       {"for an empty value: 2", "in their graph does: 2", "such as <http://x.org/odd>: 1"})
    EXPECT_THAT(log, HasSubstr(report));
}

TEST_F(RdfFiles, ParagraphsAndNamedGraphsAreGraphs) {
  EXPECT_THAT(turtle(":a :p :b ;\n\n :p :c .\n# c\n:a :p :d .\r \r# c\r\n:e :p :f ."),
              ElementsAre("a | p | b; a | p | c; a | p | d", "e | p | f"));
  EXPECT_THAT(said("f", "<a> <p> <b> <G> .\n<c> <p> <d> <H> .\n\n<e> <p> <f> <G> .\n<g> <p> <h> ."),
              ElementsAre("a | p | b; e | p | f", "c | p | d", "g | p | h"));
}

TEST_F(RdfFiles, LinesAndLongStringsCrossTheReadersPieces) {
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    for (int shift = 0; shift < 4; ++shift) {
      std::string text = std::string(shift, ' ') + ":a :p '''";
      for (int line = 0; line < 50000; ++line) text += std::string("é") + line_end;
      EXPECT_THAT(turtle(text + "''' ; :q ?"),
                  ElementsAre(HasSubstr("f.ttl:50002: expected an object, found '?'")));
    }
  }
}

TEST_F(RdfFiles, FaultsAndLimitsAreNamed) {
  const auto nested = [](int depth) {
    std::string text = ":a :p ";
    for (int level = 0; level < depth; ++level) text += level % 2 == 0 ? "[ :p " : "( ";
    text += "1";
    for (int level = depth - 1; level >= 0; --level) text += level % 2 == 0 ? " ]" : " )";
    return text + " .";
  };
  EXPECT_THAT(turtle(nested(kMaxRdfNesting)), ElementsAre(testing::EndsWith(" | p | 1")));
  for (const auto& [text, error] : std::vector<std::pair<std::string, const char*>>{
           {nested(kMaxRdfNesting + 1), "f.ttl:2: brackets are nested more than 256 deep"},
           {":a :p " + std::string(1000000, '('), "nested more than 256 deep"},
           {fmt::format("@base <http://x.org/{}> .", std::string(4096, 'a')),
            "the base is longer than 4096 bytes"},
           {":g { :a :b :c }", "braces belong to TriG"},
           {"<< :a :b :c >> :d :e .", "RDF-star"},
           {":a :b\n wd:Q1 .", "f.ttl:3: the prefix of 'wd:Q1' is not declared"},
           {":a :b :c\n\n", "f.ttl:2: expected a full stop, found the end of the file"},
           {":a :b\u00a0:c .", "(U+00A0)"},
           {"\n:a :b 'caf\xe9' .", "f.ttl:3: invalid UTF-8"},
           {":a rdfs:label 'A' .", "there are no triples, other than labels"}})
    EXPECT_THAT(turtle(text), ElementsAre(HasSubstr(error)));
  EXPECT_THAT(said("f", "My graph\n<a> <b> <c> .\n"),
              ElementsAre(HasSubstr("f:1: expected a subject, found 'My'")));
}

}  // namespace
}  // namespace kgtrain
