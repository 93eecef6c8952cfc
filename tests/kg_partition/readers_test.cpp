#include <gmock/gmock.h>

#include "base/log.h"
#include "kg_partition/grounding/lexicon.h"
#include "kg_partition/grounding/word_vectors.h"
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
  return read_alone(source);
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
  EXPECT_THAT(facts_of(read_text_as_graph("\"a\" b\tR\tc\"\n")), ElementsAre("\"a\"_b R c\" 1"));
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
  expect_refusal("a,R,b\nParis, Texas,R,b\n", "graph.txt:2: a line needs 3 fields, found 4");
  expect_refusal("relation,head,other\nR,a,b\n", "`columns: [relation=relation, head=head, tail=other]`");
  expect_refusal("head,relation,weight\na,R,1\n",
                 "graph.txt:1: this looks like a header, but it has no tail");
  expect_refusal("head,relation,tail\na,R,b\n", "graph.txt:1: the header does not list the columns as",
                 {.columns = {"relation", "head", "tail"}});
  expect_refusal("head;relation;tail;weight\na;R;b;1,250\n", "graph.txt:2: the comma in the weight '1,250'");
  expect_refusal("{\"head\": \"a\", \"relation\": \"R\"}\n", "graph.txt:1: the record has no tail");
  expect_refusal("a\tR\ta\n", "none of its 1 lines gives an edge");
}

TEST(GraphReader, ReadsTheHeadersOfOtherTools) {
  for (const char* text :
       {":START_ID,:END_ID,:TYPE\nmill,town,IN\n",
        ":START_ID(Place),weight:float,:END_ID(Place),:TYPE\nmill,1,town,IN\n",
        "head,tail,relation_type\nmill,town,IN\n", "node1\tlabel\tnode2\nmill\tIN\ttown\n",
        "id\tnode1\trelation\tnode2\tnode1;label\tsource\ne1\tmill\tIN\ttown\tMill\tmap\n",
        "Source,Target,Type,Id,Label,Weight\nmill,town,Directed,0,IN,1\n",
        "building,relation,place,year\nmill,IN,town,1895\n", "# head tail relation\nmill town IN\n",
        "[\n{\"from\": \"mill\",\n\"to\": \"town\", \"label\": \"IN\"}\n]\n"}) {
    EXPECT_THAT(facts_of(read_text_as_graph(text)), ElementsAre("mill IN town 1")) << text;
  }
  EXPECT_THAT(facts_of(read_text_as_graph("head,PartOf,body\n")), ElementsAre("head PartOf body 1"));
}

TEST(GraphReader, AHeaderThatItHalfKnowsNeedsColumns) {
  expect_refusal("Source,Target,Weight\nmill,town,1\n",
                 "graph.txt:1: this looks like a header, but it has no relation column");
  expect_refusal("Source,Target\nmill,town\n", "no relation column");
  expect_refusal("id,relation,a,b\n1,IN,mill,town\n", "`columns: [relation=relation, head=a, tail=b]`");
  const std::string text = "source\ttarget\tmetaedge\nmill\ttown\tIN\n";
  expect_refusal(text, "set `columns: [head=source, tail=target, relation=metaedge]`");
  for (const std::vector<std::string>& columns :
       std::vector<std::vector<std::string>>{{"head=source", "tail=target", "relation=metaedge"},
                                             {"relation=metaedge"},
                                             {"head", "tail", "relation"}})
    EXPECT_THAT(facts_of(read_text_as_graph(text, {.columns = columns})), ElementsAre("mill IN town 1"));
}

TEST(GraphReader, WarnsWhenTheRelationsLookLikeNodes) {
  std::string tails_first, relations_first, in_order;
  for (int row = 0; row < 200; ++row) {
    tails_first += fmt::format("a{0}\tb{0}\tR{1}\n", row, row % 5);
    relations_first += fmt::format("R{1}\ta{0}\tb{0}\n", row, row % 5);
    in_order += fmt::format("a{}\tR{}\tb{}\n", row / 20, row % 40, row);
  }
  for (const std::string& text : {tails_first, relations_first, in_order}) {
    testing::internal::CaptureStderr();
    read_text_as_graph(text);
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_EQ(log.find("the relations look like nodes") != std::string::npos,
              speaks_for_job() && text != in_order);
    EXPECT_THAT(log, HasSubstr(speaks_for_job() ? "graph.txt:1: the first record is read as " : ""));
  }
}

TEST(GraphReader, AQuotedFieldMaySpanTheTurnsOfTwoRanks) {
  const SharedFolder folder;
  std::string text = "head,relation,tail\n";
  for (int row = 0; row < 3000; ++row) text += fmt::format("n{0},R,\"soft\n\nsmall, warm, {0}\"\n", row);
  const WholeGraph graph =
      read_graph(test_world(), {.file = write_shared(folder.path() / "graph.csv", text)});
  if (test_world().rank() == 0) {
    EXPECT_EQ(graph.facts.size(), 3000);
    EXPECT_THAT(facts_of(graph), testing::Contains("n2999 R soft_small,_warm,_2999 1"));
  }
  expect_refusal("head,relation,tail\ndog,IsA,pet\ncat,IsA,\"pet\n", "graph.txt:3: a quote is not closed");
}

TEST(GraphReader, ReportsWhatItDoesNotRead) {
  for (const auto& [text, report] :
       {std::pair{"a,R,b,1,x\n", "columns not read (a header or `columns` can name the weights): 2"},
        std::pair{"head,relation,tail,score\na,R,b,1\n", "not read: 'score'"},
        std::pair{R"({"head": "a", "relation": "R", "tail": "b", "score": 1})",
                  "values of 'score' are not read"},
        std::pair{"# one\na R b\n", "comments passed over: 1"}}) {
    testing::internal::CaptureStderr();
    EXPECT_THAT(facts_of(read_text_as_graph(text)), ElementsAre("a R b 1"));
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr(speaks_for_job() ? report : ""));
  }
}

TEST(GraphReader, FiltersByRelationAndWeight) {
  const WholeGraph graph = read_text_as_graph(
      "a\tIsA\tb\t1\na\tIsA\tc\t0.25\na\tHasA\td\t2\n",
      {.columns = {"head", "relation", "tail", "weight"}, .keep_relations = {"/r/IsA"}, .min_weight = 1});
  EXPECT_THAT(facts_of(graph), ElementsAre("a IsA b 1"));
  EXPECT_THAT(graph.dropped, ElementsAre(Pair("relation", 1), Pair("weight", 1)));
}

TEST(GraphReader, ReadsNTriples) {
  const std::string text =
      "<http://x.org/Caf\\u00e9> <http://x.org/v#near> _:b1. # here\n"
      "#<http://x.org/a> <http://x.org/b> <http://x.org/c> .\n"
      "_:b1 <http://x.org/v#name> \"a \\\"b\\\" . c\"@en .\n"
      "_:b1 <http://x.org/v#age> \"3\"^^<http://x.org/int> .\n"
      "<http://conceptnet.io/c/en/dog/n><http://conceptnet.io/r/IsA><http://conceptnet.io/c/en/pet>.\n";
  const WholeGraph graph = read_text_as_graph(text);
  EXPECT_THAT(facts_of(graph), ElementsAre("dog IsA pet 1", "http://x.org/Café http://x.org/v#near _:b1 1"));
  EXPECT_THAT(graph.dropped, ElementsAre(Pair("literal", 2)));
  EXPECT_THAT(facts_of(read_text_as_graph(text, {.names = "terms"})),
              testing::Contains(testing::StartsWith("café near ")));
  expect_refusal("<a> <b> <c> .\n<a> <b> <c>\n", "graph.txt:2: expected a full stop");
  expect_refusal("<a> <b> <c> .\n<a> <b> \"c .\n", "graph.txt:2: expected a literal with a closing quote");
  expect_refusal("<a\\u000a> <b> <c> .\n", "graph.txt:1: an IRI has an escape");
}

TEST(GraphReader, ReadsOpenkeFilesAndKeepsTheirSplitsApart) {
  const SharedFolder folder;
  const auto write = [&](const char* name, const char* text) {
    return write_shared(folder.path() / name, text);
  };
  write("entity2id.txt", "3\r\n/m/B\t0\r\n/m/b\t1\r\nonly in test\t2\r\n");
  write("relation2id.txt", "2\nlikes\t1\nknows\t0\n");
  const GraphSource source{.file = write("train2id.txt", "4\n0 1 1\n1 0 0\n0 0 1\n1 0 1\n"),
                           .valid = write("valid2id.txt", "1\n1 0 1\n"),
                           .test = write("test2id.txt", "1\n2 0 0\n"),
                           .keep_self_loops = true};
  const WholeGraph graph = read_alone(source);
  EXPECT_THAT(facts_of(graph), ElementsAre("/m/B likes /m/b 1", "/m/b knows /m/B 1"));
  EXPECT_THAT(graph.aside.loops, ElementsAre(Fact{0, 1, 0}));
  EXPECT_THAT(graph.aside.valid, ElementsAre(Fact{1, 1, 0}));
  EXPECT_THAT(graph.aside.test, ElementsAre(Fact{2, 0, 0}));
  EXPECT_THAT(graph.dropped, ElementsAre(Pair("header", 3), Pair("held_out", 1)));

  for (const auto& [text, words] : {std::pair{"2\n0 1 1\n", "it has 1 triples, but its first line says 2"},
                                    std::pair{"1\n0 3 1\n", "train2id.txt:2: entity2id.txt has no id '3'"}}) {
    test_world().barrier();
    write("train2id.txt", text);
    EXPECT_THAT([&] { read_alone(source); }, ThrowsMessage<InputError>(HasSubstr(words)));
  }
}

TEST(GraphReader, RanksThatShareAFileReadWhatOneDoes) {
  const SharedFolder folder;
  std::string text =
      "# Several turns for each rank.\nhead\trelation\ttail\tweight\n" + random_triples(1, 300, 9000);
  text += "\n/c/en/n1/v\tR9\t/c/fr/chat\t1\n/c/en/n1/v\tr9\tlast\t1\nlast\tR9\tn2\t1";
  const GraphSource source{.file = write_shared(folder.path() / "graph.tsv", text),
                           .columns = {"head", "relation", "tail", "weight"}};
  const WholeGraph alone = read_alone(source), shared = read_graph(test_world(), source);
  EXPECT_EQ(alone.lines, 9004);
  EXPECT_THAT(alone.relations, ElementsAre("R0", "R1", "R2", "R3", "R9"));
  if (test_world().rank() != 0) return;
  EXPECT_EQ(facts_of(shared), facts_of(alone));
  EXPECT_EQ(shared.tags, alone.tags);
  EXPECT_EQ(shared.dropped, alone.dropped);
}

TEST(WordVectors, ATermIsTheMeanOfItsWordsUnitVectors) {
  const SharedFolder folder;
  const auto vectors =
      WordVectors::read_text(write_shared(folder.path() / "v", "4 2\nred 3 4\nRed 1 0\n. . 1 1\ncar 0 2\n"));
  EXPECT_THAT(vectors.of_term("red_car"), ElementsAre(FloatEq(0.3F), FloatEq(0.9F)));
  EXPECT_THAT(vectors.of_term("odd_car"), ElementsAre(0, 0.5));
  EXPECT_THAT(vectors.of_term("odd"), ElementsAre());
  for (const auto& [text, error] :
       {std::pair{"red 3 4\ncar 1\n", "bad:2: expected 2 numbers"},
        std::pair{"3 2\nred 3 4\ncar 0 2\n", "bad:1: this line counts 3 vectors, but there are 2"},
        std::pair{"red\t3\t4\ncar\tabout 1\t2\n", "bad:2: 'about 1' is not a number"},
        std::pair{"0.5 3 4\n0.25 1 2\n", "bad: it has only numbers"}}) {
    test_world().barrier();
    const std::filesystem::path bad = write_shared(folder.path() / "bad", text);
    EXPECT_THAT([&] { WordVectors::read_text(bad); }, ThrowsMessage<InputError>(HasSubstr(error)));
  }
}

TEST(Lexicon, KnowsPartsOfSpeechAndLemmas) {
  const SharedFolder folder;
  write_shared(folder.path() / "index.noun", "  1 licence text\ngoose n 1\nhope n 1\nberry n 1\n");
  write_shared(folder.path() / "index.verb", "hope v 1\nhop v 1\n");
  write_shared(folder.path() / "index.adj", "red a 1\n");
  write_shared(folder.path() / "index.adv", "");
  write_shared(folder.path() / "noun.exc", "geese goose\n");
  const Lexicon lexicon = Lexicon::read(folder.path());
  EXPECT_EQ(lexicon.tags("red_hope"), kAdjective | kNoun | kVerb);
  EXPECT_THAT(lexicon.lemmas("geese"), ElementsAre("goose"));
  EXPECT_THAT(lexicon.lemmas("berries"), ElementsAre("berry"));
  EXPECT_THAT(lexicon.lemmas("hoping"), ElementsAre("hope", "hop"));
  EXPECT_THAT(lexicon.lemmas("reds"), ElementsAre());
  EXPECT_THROW(Lexicon::read(folder.path() / "missing"), InputError);
}

}  // namespace
}  // namespace kgtrain
