#include <gmock/gmock.h>

#include "base/log.h"
#include "kg_partition/grounding/word_vectors.h"
#include "tests/kg_partition/graph_fixture.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr const char* kTowns =
    R"(@prefix : <http://x.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
  :Q1 :P1 :Q2 ; :P2 31 . :Q2 :P1 :Old%20Norland ; <http://y.org/near> :Q3 .
  :Q1 rdfs:label "East Mere"@en, "Lac"@fr . :Q2 rdfs:label "east mere"@en . :P1 rdfs:label "near"@en .)";

std::vector<std::string> edges_in(const WholeGraph& graph) {
  std::vector<std::string> edges;
  edges.reserve(graph.facts.size());
  for (const auto& [fact, weight] : graph.facts)
    edges.push_back(fmt::format("{} | {} | {}", graph.names[fact.head], graph.relations[fact.relation],
                                graph.names[fact.tail]));
  return edges;
}

// Every test here also holds the ranks together to what one reads alone.
class GraphNames : public testing::Test {
 protected:
  std::filesystem::path write(const std::string& name, const std::string& text) {
    return write_shared(folder_.path() / name, text);
  }

  WholeGraph read(const GraphSource& source) {
    testing::internal::CaptureStderr();
    const WholeGraph shared = read_graph(test_world(), source);
    log_ = testing::internal::GetCapturedStderr();
    WholeGraph alone = read_alone(source);
    if (test_world().rank() != 0) return alone;
    EXPECT_EQ(edges_in(shared), edges_in(alone));
    EXPECT_EQ(shared.dropped, alone.dropped);
    EXPECT_EQ(shared.merges.count(), alone.merges.count());
    return alone;
  }

  void expect_logged(const std::string& words) const {
    EXPECT_THAT(log_, HasSubstr(speaks_for_job() ? words : ""));
  }

 private:
  SharedFolder folder_;
  std::string log_;
};

TEST_F(GraphNames, LabelledNodesAreTermsAndStayDistinct) {
  const WholeGraph graph = read({.file = write("towns.ttl", kTowns)});
  EXPECT_THAT(edges_in(graph), ElementsAre("east_mere | near | old_norland", "east_mere | near (2) | q3",
                                           "east_mere_(q1) | near | east_mere"));
  EXPECT_THAT(graph.dropped, ElementsAre(Pair("literal", 5)));
  expect_logged("apart from one that agrees: 2 ('east_mere_(q1)', 'near (2)')");
  EXPECT_THAT(read({.file = write("towns.ttl", kTowns), .language = "fr"}).names, testing::Contains("lac"));
  EXPECT_THAT(read({.file = write("towns.ttl", kTowns), .names = "exact"}).names,
              testing::Contains("http://x.org/Old%20Norland"));
}

TEST_F(GraphNames, AFilterKnowsARelationByIriLocalNameOrLabel) {
  const std::filesystem::path file = write("towns", kTowns);
  EXPECT_EQ(read({.file = file, .keep_relations = {"near"}}).facts.size(), 3);
  EXPECT_EQ(read({.file = file, .keep_relations = {"p1"}}).facts.size(), 2);
  EXPECT_EQ(read({.file = file, .drop_relations = {"http://x.org/P1"}}).facts.size(), 1);
  EXPECT_EQ(read({.file = file, .names = "exact", .drop_relations = {"P1"}}).facts.size(), 3);
}

TEST_F(GraphNames, SplitsShareLabelsButNotAnonymousNodes) {
  const WholeGraph graph = read({.file = write("train.ttl", std::string(kTowns) + "[] :P1 :Q3 ."),
                                 .test = write("test.ttl", "[] <http://x.org/P1> <http://x.org/Q3> .")});
  EXPECT_EQ(graph.facts.size(), 4);
  ASSERT_EQ(graph.aside.test.size(), 1);
  EXPECT_EQ(graph.relations[graph.aside.test[0].relation], "near");
}

TEST_F(GraphNames, QuadsAreEdges) {
  EXPECT_THAT(edges_in(read({.file = write("f.nq", "<x:a> <x:p> <x:b> <x:g> .\n<x:a> <x:p> <x:b> <x:h> .")})),
              ElementsAre("x:a | x:p | x:b"));
}

TEST_F(GraphNames, ATableOfIdsTakesAFileOfLabels) {
  GraphSource source{.file = write("ids.tsv", "/m/01\tP1\t/m/02\n/m/02\tP1\t/m/03\n")};
  source.labels = write("labels.tsv", "/m/01\tOld Mill\n/m/02\tEastmere\nP1\tlocated in\n");
  EXPECT_THAT(edges_in(read(source)),
              ElementsAre("eastmere | located in | /m/03", "old_mill | located in | eastmere"));
  source.names = "exact";
  EXPECT_THAT(read(source).names, ElementsAre("/m/03", "Eastmere", "Old Mill"));
}

TEST_F(GraphNames, MergesAreCountedAcrossTheRanksTurns) {
  std::string text = "Co\tisA\telement\nShh\torthologOf\tSHH\nIce Cream\tisA\tFood\nx1\tGpBP\tx3\n";
  for (int line = 0; line < 1100; ++line) text += fmt::format("N{}\tisA\tnode\n", line);
  const std::filesystem::path file =
      write("f.tsv", text + "CO\tbindsTo\tCo\nice_cream\tisA\tFood\nx1\tgpbp\tx3\n");
  EXPECT_EQ(read({.file = file}).merges.count(), 3);
  expect_logged("3 ('CO' = 'Co', 'Ice Cream' = 'ice_cream', 'SHH' = 'Shh'); `names: exact` keeps them apart");
  expect_logged("differs only in case: 1 ('GpBP' = 'gpbp'); `names: exact`");
  const WholeGraph exact = read({.file = file, .names = "exact"});
  EXPECT_EQ(exact.merges.count(), 0);
  EXPECT_EQ(exact.facts.size(), 1107);
}

TEST_F(GraphNames, WordVectorsAreThoseOfTheLanguage) {
  const std::filesystem::path file = write("v", "3 2\n/c/de/gift 1 0\n/c/en/gift 0 1\n/c/fr/abeille 1 1\n");
  EXPECT_THAT(WordVectors::read_text(file, "en").of_term("gift"), ElementsAre(0, 1));
  EXPECT_THAT(WordVectors::read_text(file, "en").of_term("abeille"), ElementsAre());
  EXPECT_THAT([&] { WordVectors::read_text(file, "it"); },
              testing::ThrowsMessage<InputError>(HasSubstr("none of its words is of the graph's language")));
  for (const char* text : {"3 2\n  0.5 0.5\nbee 1 0\n7 0 1\n", "3 2\nbee 1 0\n\u00a0 0.5 0.5\n7 0 1\n"}) {
    test_world().barrier();
    EXPECT_THAT(WordVectors::read_text(write("v", text)).of_term("7"), ElementsAre(0, 1));
  }
}

}  // namespace
}  // namespace kgtrain
