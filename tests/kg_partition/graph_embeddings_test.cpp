#include "kg_partition/embedding/graph_embeddings.h"

#include <gmock/gmock.h>

#include "kg_partition/embedding/vector_file.h"
#include "kg_partition/grounding/grounding.h"
#include "tests/kg_partition/graph_fixture.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;

// Nodes by id: ball, cat, dog, far, farther, loyal, park, red_thing, run. No path between two concepts passes
// through `far` or `farther`, and no concept is beside them.
constexpr const char* kTriples =
    "/c/en/dog/n\tHasProperty\t/c/en/loyal/a\t1\n"
    "dog\tAtLocation\tpark\t1\n"
    "/c/en/run/v\tAtLocation\tpark\t1\n"
    "ball\tIsA\tred_thing\t1\n"
    "cat\tIsA\tloyal\t1\n"
    "far\tNear\tloyal\t1\n"
    "far\tNear\tfarther\t1\n";
constexpr std::int64_t kDog = 2;
constexpr std::int64_t kLoyal = 5;
constexpr std::int64_t kHasProperty = 1;

class KnowledgeTest : public testing::Test {
 protected:
  // Runs the three stages, then moves their folders.
  KnowledgeTest() {
    const std::filesystem::path& run = stored.run.path();
    const GraphShard graph(test_world(), stored.folder);
    const auto sets = write_shared(run / "ground/sets.txt", "dog run\nball unicorn\n");
    counts = ground_concept_sets(graph, {.concept_sets = {sets}}, run / "ground");
    const TranseData data(graph, StoredGrounding(graph, run / "ground").selected_edges(), 10, RandomKey(1));
    Transe model(data, {.dimensions = 16, .batch_size = 8}, RandomKey(1), at::kCPU);
    model.initialise();
    model.step(1, 0.3);
    write_vectors(data, model, {"graph", "ground"}, write_shared(run / "transe/empty", "").parent_path());
    for (const char* stage : {"graph", "ground", "transe"}) {
      if (test_world().rank() == 0) std::filesystem::rename(run / stage, moved.path() / stage);
    }
    test_world().barrier();
  }

  const StoredGraph stored{kTriples, "metis"};
  const SharedFolder moved;
  const std::filesystem::path transe = moved.path() / "transe";
  nlohmann::json counts;
};

TEST_F(KnowledgeTest, TheGroundStageCountsAndListsUnknownConcepts) {
  EXPECT_EQ(counts["concepts"], 3);
  EXPECT_EQ(counts["pairs_by_distance"], nlohmann::json({0, 1, 0}));
  EXPECT_EQ(counts["triples"], 4);
  EXPECT_EQ(read_file(moved.path() / "ground/unknown.txt"), "unicorn\n");
}

TEST_F(KnowledgeTest, GroundsNewSetsAndGivesNoVectorThatWasNotTrained) {
  GraphEmbeddings embeddings(test_world(), transe, at::kFloat);
  const GroundedSet set =
      embeddings.ground({{.concepts = {"dogs", "far", "no such"}, .tags = {"", "", ""}}}).front();
  EXPECT_TRUE(set[0] == (GroundedConcept{"dogs", kDog, {{kLoyal, kHasProperty}}}));
  EXPECT_TRUE(set[1] == (GroundedConcept{"far", kNoVector, {{kLoyal, kNoVector}}}));
  EXPECT_TRUE(set[2] == (GroundedConcept{"no such"}));

  std::vector<std::string> texts;
  for (const GroundedConcept& entity : embeddings.pretraining_entities()) texts.push_back(entity.text);
  EXPECT_THAT(texts, ElementsAre("ball", "dog", "loyal", "run"));
}

TEST_F(KnowledgeTest, VectorsHaveTheScaleOfHiddenStates) {
  EXPECT_EQ(GraphEmbeddings::width(transe), 16);
  GraphEmbeddings embeddings(test_world(), transe, at::kBFloat16);
  for (const Tensor& vectors : {embeddings.entity_vectors({kNoVector, kDog}),
                                embeddings.relation_vectors({kNoVector, kHasProperty})}) {
    EXPECT_EQ(vectors.scalar_type(), at::kBFloat16);
    EXPECT_THAT(to_vector<float>(vectors.to(at::kFloat).square().mean(1)),
                ElementsAre(0, testing::FloatNear(1, 0.02)));
  }
  EXPECT_EQ(embeddings.entity_vectors({}).size(0), 0);
}

TEST_F(KnowledgeTest, RefusesVectorsOfAnotherGraph) {
  const StoredGraph other(random_triples(1, 20, 30), "hash");
  build_graph(test_world(), other.source, {}, moved.path() / "graph");
  EXPECT_THAT([&] { GraphEmbeddings(test_world(), transe, at::kFloat); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("made from another graph")));
}

}  // namespace
}  // namespace kgtrain
