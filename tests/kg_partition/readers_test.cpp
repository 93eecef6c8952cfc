#include <gmock/gmock.h>

#include "kg_partition/lexicon.h"
#include "kg_partition/word_vectors.h"
#include "tests/kg_partition/graph_fixture.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;
using testing::Pair;
using testing::ThrowsMessage;

WholeGraph read_text_as_graph(const std::string& text, GraphSource source = {}) {
  const SharedFolder folder;
  source.file = write_shared(folder.path() / "graph.txt", text);
  return read_graph(source);
}

std::vector<std::string> facts_of(const WholeGraph& graph) {
  std::vector<std::string> facts;
  facts.reserve(graph.facts.size());
  for (const auto& [fact, weight] : graph.facts) {
    facts.push_back(fmt::format("{} {} {} {}", graph.names[fact.head], graph.relations[fact.relation],
                                graph.names[fact.tail], weight));
  }
  return facts;
}

void expect_refusal(const std::string& text, const std::string& words, const GraphSource& source = {}) {
  EXPECT_THAT([&] { read_text_as_graph(text, source); }, ThrowsMessage<InputError>(HasSubstr(words)));
}

TEST(GraphReader, ReadsAssertionsAndCountsWhatItDrops) {
  const WholeGraph graph = read_text_as_graph(
      "/a/[1]\t/r/IsA\t/c/en/dog/n/wn/animal\t/c/en/good_pet\t{\"weight\": 1.0}\n"
      "/a/[2]\t/r/IsA\t/c/en/dog/v\t/c/en/good_pet\t{\"dataset\": \"x\", \"weight\": 2.5}\n"
      "/a/[3]\t/r/Synonym\t/c/en/dog\t/c/enm/dogge\t{}\n"
      "/a/[4]\t/r/ExternalURL\t/c/en/dog\thttp://example.org/dog\t{}\n"
      "/a/[5]\t/r/RelatedTo\t/c/en/dog/n\t/c/en/dog/v\t{}\n"
      "/a/[6]\t/r/dbpedia/genus\t/c/en/dog\t/c/en/canis/s\t{}\n");
  EXPECT_THAT(facts_of(graph), ElementsAre("dog IsA good_pet 2.5", "dog dbpedia/genus canis 1"));
  EXPECT_THAT(graph.tags, ElementsAre(kAdjective, kNoun | kVerb, 0));
  EXPECT_THAT(graph.dropped, ElementsAre(Pair("duplicate", 1), Pair("language", 1), Pair("relation", 1),
                                         Pair("self_loop", 1)));
}

TEST(GraphReader, ReadsTriplesHoweverTheyAreSeparated) {
  for (const char* text :
       {"Ice  Cream\tIsA\tCAFÉ\tmore\n\n", "head,relation,tail\r\n\"ice cream\", IsA ,\"café\"\r\n",
        ";;\n\"ice cream\"; \"IsA\" ;café\n", "\"ice cream\"\t\"IsA\"\tcafé\n",
        "# a comment\nice_cream /r/IsA  /c/en/café\n"}) {
    EXPECT_THAT(facts_of(read_text_as_graph(text)), ElementsAre("ice_cream IsA café 1")) << text;
  }
  EXPECT_THAT(facts_of(read_text_as_graph("\"a\" b\tR\t\"c\n")), ElementsAre("\"a\"_b R \"c 1"));
  EXPECT_THAT(facts_of(read_text_as_graph("\"a,\"\"b\"\"\",R,c\n")), ElementsAre("a,\"b\" R c 1"));
  EXPECT_THAT(facts_of(read_text_as_graph("R\t7\ta\tb\t0.5\n",
                                          {.columns = {"relation", "skip", "head", "tail", "weight"}})),
              ElementsAre("a R b 0.5"));
}

TEST(GraphReader, NamesTheLineThatItCannotRead) {
  expect_refusal("a\tR\tb\n\na\tR\n", "graph.txt:3: a line needs 3 fields, found 2");
  expect_refusal("a R b\nice cream R b\n", "graph.txt:2: a line needs 3 fields, found 4");
  expect_refusal("a\t\tb\n", "graph.txt:1: the head, the relation or the tail is empty");
  expect_refusal("a\tR\tb\theavy\n", "'heavy' is not a number",
                 {.columns = {"head", "relation", "tail", "weight"}});
  expect_refusal("relation,head,tail\nR,a,b\n", "graph.txt:1: the header does not list the columns as");
  expect_refusal("a\tR\ta\n", "none of its 1 lines gives an edge");
}

TEST(WordVectors, ATermIsTheMeanOfItsWordsUnitVectors) {
  const SharedFolder folder;
  const auto vectors =
      WordVectors::read_text(write_shared(folder.path() / "v", "3 2\nred 3 4\nRed 1 0\n. . 1 1\ncar 0 2\n"));
  EXPECT_THAT(vectors.of_term("red_car"), ElementsAre(FloatEq(0.3F), FloatEq(0.9F)));
  EXPECT_THAT(vectors.of_term("odd_car"), ElementsAre(0, 0.5));
  EXPECT_THAT(vectors.of_term("odd"), ElementsAre());
  const std::filesystem::path ragged = write_shared(folder.path() / "ragged", "red 3 4\ncar 1\n");
  EXPECT_THAT([&] { WordVectors::read_text(ragged); },
              ThrowsMessage<InputError>(HasSubstr("ragged:2: expected 2 numbers")));
}

TEST(Lexicon, KnowsPartsOfSpeechAndLemmas) {
  const SharedFolder folder;
  write_shared(folder.path() / "index.noun", "  1 licence text\ngoose n 1\nhope n 1\nberry n 1\n");
  write_shared(folder.path() / "index.verb", "hope v 1\nhop v 1\n");
  write_shared(folder.path() / "index.adj", "red a 1\n");
  write_shared(folder.path() / "index.adv", "");
  write_shared(folder.path() / "noun.exc", "geese goose\n");
  const Lexicon lexicon = Lexicon::read_wordnet(folder.path());
  EXPECT_EQ(lexicon.tags("red_hope"), kAdjective | kNoun | kVerb);
  EXPECT_THAT(lexicon.lemmas("geese"), ElementsAre("goose"));
  EXPECT_THAT(lexicon.lemmas("berries"), ElementsAre("berry"));
  EXPECT_THAT(lexicon.lemmas("hoping"), ElementsAre("hope", "hop"));
  EXPECT_THAT(lexicon.lemmas("reds"), ElementsAre());
  EXPECT_THROW(Lexicon::read_wordnet(folder.path() / "missing"), InputError);
}

}  // namespace
}  // namespace kgtrain
