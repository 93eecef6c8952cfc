#include "kg_partition/grounding/grounding.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "cluster/collectives/messages.h"
#include "tests/kg_partition/graph_fixture.h"

namespace kgtrain {
namespace {

constexpr int kNodes = 400;
constexpr int kLimit = 4;

// The method, on the whole graph and with no regard for cost.
class BruteForce {
 public:
  explicit BruteForce(const WholeGraph& graph) : graph_(graph), neighbours_(graph.names.size()) {
    for (const auto& [fact, weight] : graph.facts) {
      neighbours_[fact.head].insert(fact.tail);
      neighbours_[fact.tail].insert(fact.head);
    }
  }

  std::vector<Path> paths(NodePair pair) const {
    const auto degree = [&](NodeId node) { return static_cast<std::int32_t>(neighbours_[node].size()); };
    std::vector<Path> all;
    for (const NodeId first : neighbours_[pair.low]) {
      if (first == pair.high) {
        all.push_back({.ends = pair});
        continue;
      }
      for (const NodeId second : neighbours_[first]) {
        if (second == pair.high) all.push_back({pair, 2, degree(first), {first, kNoNode}});
        if (second != pair.high && second != pair.low && neighbours_[second].contains(pair.high)) {
          all.push_back({pair, 3, degree(first) + degree(second), {first, second}});
        }
      }
    }
    std::ranges::sort(all);
    all.resize(std::min<std::size_t>(all.size(), kLimit));
    return all;
  }

  // The files that rules() reads give node nK the tag 1 << K % 4 and, unless 5 divides K, the angle K.
  static int number(const std::string& name) { return std::stoi(name.substr(1)); }
  static double cosine(const std::string& one, const std::string& other) {
    return number(one) % 5 == 0 || number(other) % 5 == 0 ? 0 : std::cos(number(one) - number(other));
  }

  GroundedConcept ground(const ConceptSet& set, std::size_t position) const {
    const std::string& name = set.concepts[position];
    const auto found = std::ranges::find(graph_.names, name);
    if (found == graph_.names.end()) return {.text = name};
    const NodeId node = found - graph_.names.begin();
    const int kind = set.tags[position] == "N" ? 0 : set.tags[position] == "V" ? 1 : number(name) % 4;
    std::vector<std::pair<double, NodeId>> ranked;
    for (const NodeId other : neighbours_[node]) {
      const std::string& other_name = graph_.names[other];
      if (number(other_name) % 4 != (kind + 2) % 4 || std::ranges::count(set.concepts, other_name) != 0)
        continue;
      double score = 0;
      for (const std::string& member : set.concepts) score += cosine(other_name, member);
      ranked.emplace_back(-score, other);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min<std::size_t>(ranked.size(), kLimit));
    GroundedConcept result{.text = name, .entity = node};
    for (const auto& [score, other] : ranked)
      result.neighbours.push_back({other, heaviest_relation(node, other)});
    return result;
  }

 private:
  std::int32_t heaviest_relation(NodeId one, NodeId other) const {
    std::pair<float, std::int32_t> best{0, 0};
    for (const auto& [fact, weight] : graph_.facts) {
      if (NodePair::of(fact.head, fact.tail) == NodePair::of(one, other))
        best = std::min(best, {-weight, fact.relation});
    }
    return best.second;
  }

  const WholeGraph& graph_;
  std::vector<std::set<NodeId>> neighbours_;
};

NeighbourRules rules(const std::filesystem::path& folder) {
  std::array<std::string, 4> words;
  std::string vectors;
  for (int node = 0; node < kNodes; ++node) {
    words.at(node % 4) += fmt::format("n{}\n", node);
    if (node % 5 != 0)
      vectors += fmt::format("n{} {} {}\n", node, node * std::cos(node), node * std::sin(node));
  }
  for (int kind = 0; const char* name : {"index.noun", "index.verb", "index.adj", "index.adv"}) {
    write_shared(folder / name, words.at(kind++));
  }
  return {kLimit, Lexicon::read(folder), WordVectors::read_text(write_shared(folder / "vectors", vectors))};
}

class Grounding : public testing::TestWithParam<std::tuple<int, std::string>> {
 protected:
  const int seed = std::get<0>(GetParam());
  const StoredGraph stored{random_triples(seed, kNodes, 800 * seed), std::get<1>(GetParam())};
  const GraphShard graph{test_world(), stored.folder};
  const BruteForce brute_force{stored.whole};
};

TEST_P(Grounding, RanksHoldEachEdgeOnceAtEachEnd) {
  std::vector<Fact> own;
  for (const NodeId node : graph.own_nodes()) {
    EXPECT_EQ(graph.name(node), stored.whole.names[node]);
    for (const Edge& edge : graph.edges(node)) own.push_back(edge.fact(node));
  }
  std::vector<Fact> held = all_gather_values(test_world(), own);
  std::ranges::sort(held);
  std::vector<Fact> expected;
  for (const auto& [fact, weight] : stored.whole.facts) expected.insert(expected.end(), {fact, fact});
  EXPECT_TRUE(held == expected);
  EXPECT_FALSE(graph.own_nodes().empty());
}

TEST_P(Grounding, PathsEqualBruteForce) {
  std::vector<NodePair> pairs;
  for (int draw = 0; draw < 600; ++draw) {
    const RandomKey key = RandomKey(seed).with(draw);
    const NodePair pair =
        NodePair::of(key.below(draw % 2 == 0 ? 4 : graph.node_count(), 0), key.below(graph.node_count(), 1));
    if (pair.low != pair.high) pairs.push_back(pair);
  }
  sort_distinct(pairs);
  std::vector<Path> expected;
  for (const NodePair pair : pairs) std::ranges::copy(brute_force.paths(pair), std::back_inserter(expected));
  std::vector<Path> found = all_gather_values(test_world(), find_paths(graph, pairs, kLimit));
  std::ranges::sort(found);
  EXPECT_TRUE(found == expected);
  for (const int edges : {1, 2, 3}) EXPECT_GT(std::ranges::count(expected, edges, &Path::edges), 10);
}

TEST_P(Grounding, NeighboursEqualBruteForce) {
  std::vector<ConceptSet> sets(60);
  for (int index = 0; ConceptSet& set : sets) {
    const RandomKey key = RandomKey(seed).with("sets").with(index++);
    for (int draw = 0; draw < 4; ++draw) set.concepts.push_back(skewed_name(key, draw, kNodes));
    sort_distinct(set.concepts);
    set.tags = {"N", "V", "", ""};
    set.tags.resize(set.concepts.size());
  }
  const std::vector<GroundedSet> found =
      choose_neighbours(graph, rules(stored.run.path()), sets, [](NodeId) { return true; }).sets;
  std::size_t neighbours = 0;
  for (std::size_t index = 0; index < sets.size(); ++index) {
    for (std::size_t position = 0; position < sets[index].concepts.size(); ++position) {
      EXPECT_TRUE(found[index][position] == brute_force.ground(sets[index], position))
          << index << ' ' << position;
      neighbours += found[index][position].neighbours.size();
    }
  }
  EXPECT_GT(neighbours, 200U);
}

INSTANTIATE_TEST_SUITE_P(RandomGraphs, Grounding,
                         testing::Combine(testing::Values(1, 3), testing::Values("metis", "stream", "hash")));

TEST(Partition, MetisAndStreamingFindClustersThatHashingCuts) {
  std::string triples;
  for (int node = 0; node < 256; ++node) {
    for (const int step : {1, 2, 5})
      triples += fmt::format("n{}\tR\tn{}\t1\n", node, node / 64 * 64 + (node + step) % 64);
  }
  const WholeGraph graph = StoredGraph(triples, "hash").whole;
  const Adjacency adjacency(graph);
  for (const auto& [memory, name, cut] : {std::tuple{1 << 30, "metis", 0.1}, std::tuple{1, "stream", 0.35}}) {
    const Partition partition = partition_graph(graph, adjacency, {.parts = 4, .memory = memory});
    EXPECT_EQ(partition.partitioner, name);
    EXPECT_LT(partition.cut, cut);
    EXPECT_LT(std::max(partition.node_balance, partition.edge_balance), 1.1);
  }
  EXPECT_NEAR(partition_graph(graph, adjacency, {.partitioner = "hash", .parts = 4}).cut, 0.75, 0.06);
}

}  // namespace
}  // namespace kgtrain
