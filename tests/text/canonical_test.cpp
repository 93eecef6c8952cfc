#include "text/triples/canonical.h"

#include <gtest/gtest.h>

#include "text/triples/linearise.h"
#include "text/triples/planner_graph.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

TEST(Unicode, LowerCaseComposesAccents) {
  EXPECT_EQ(lower_case("Ice_CREAM"), "ice_cream");
  EXPECT_EQ(lower_case("CAFE\u0301 ΟΔΟΣ"), "café οδος");
  EXPECT_EQ(trimmed("\u00a0 a é\t\u3000"), "a é");
}

TEST(Folding, GivesAscii) {
  EXPECT_EQ(fold_to_ascii("ı ø ß Æ − – ~ ` ’ ^ e\u0301 Москва m² 5°"),
            "i o ss AE - - - ' '  e Moskva m2 5deg");
  EXPECT_EQ(fold_to_ascii("a🙂b"), "ab");
}

TEST(Restoring, WorksBesidePunctuationButNotInsideWords) {
  const Triples triples{{"Agustín_Ramírez", "home", "\"Reşadiye\""}};
  EXPECT_EQ(restore_spelling("Agustin Ramirez (Ramirez's) of Resadiye, not Agustina or MacRamirez.", triples),
            "Agustín Ramírez (Ramírez's) of Reşadiye, not Agustina or MacRamirez.");
}

TEST(Restoring, LeavesWordsThatAreAlsoPlain) {
  EXPECT_EQ(restore_spelling("Leon and Leon Airport", {{"Leon", "near", "León_Airport"}}),
            "Leon and León Airport");
  EXPECT_EQ(restore_spelling("The a la menthe is a drink - the best", {{"Thé_à_la_menthe", "rank", "–"}}),
            "Thé à la menthe is a drink - the best");
}

TEST(Linearising, FollowsTheMethod) {
  EXPECT_EQ(linearise({{"Île_Rouge", "iso6391Code", "\"x_(y)\""}, {"B", "hasDNARecord", "1.5"}}),
            "Graph to Text: <H> Île Rouge <R> iso6391 code <T> \"x (y)\" <H> B <R> has dna record <T> 1.5");
}

TEST(PlannerGraphs, MergeEntitiesButNotPredicates) {
  const PlannerGraph graph =
      make_planner_graph({{"Öl_Town,_X", "cityServed", "\"A b\""}, {"a_B", "cityServed", "\"\""}});
  const std::vector<std::vector<std::string>> nodes{
      {"öl", "town", ",", "x"}, {"city", "served"}, {"a", "b"}, {"city", "served"}, {"_"}};
  EXPECT_EQ(graph.nodes, nodes);
  ASSERT_EQ(graph.links.size(), 2);
  EXPECT_EQ(graph.links[1].subject, graph.links[0].object);
  EXPECT_EQ(graph.links[1].predicate, 3);
  EXPECT_EQ(graph.links[1].object, 4);
}

}  // namespace
}  // namespace kgtrain
