#pragma once

#include <functional>
#include <string>
#include <vector>

#include "kg_partition/graph_shard.h"
#include "kg_partition/grounding/grounded_set.h"
#include "kg_partition/grounding/lexicon.h"
#include "kg_partition/grounding/paths.h"
#include "kg_partition/grounding/word_vectors.h"
#include "text/datasets/commongen.h"

namespace kgtrain {

// What decides a concept's neighbours, besides the graph.
struct NeighbourRules {
  int count = 5;
  Lexicon lexicon;           // If empty, no neighbour is filtered out.
  WordVectors word_vectors;  // If empty, the heaviest edges rank first.
};

struct NeighbourChoice {
  // The same on every rank. An entity is a node, and a concept that the graph lacks has kNoVector.
  std::vector<GroundedSet> sets;
  // Concepts that this rank owns, each with the neighbours that passed the filter, chosen or not.
  std::vector<NodePair> candidates;
  // Of the distinct concepts, known to the graph or not.
  std::int64_t concepts = 0;
  std::int64_t concepts_with_word_vector = 0;
};

// As docs/graph.md says. Only `eligible` nodes become neighbours. Every rank passes the same. Collective.
NeighbourChoice choose_neighbours(const GraphShard& graph, const NeighbourRules& rules,
                                  const std::vector<ConceptSet>& sets,
                                  const std::function<bool(NodeId)>& eligible);

// For a warning: "2 concepts PROBLEM: first, second", cut short if there are many.
std::string describe_concepts(const std::vector<std::string>& concepts, const std::string& problem);

}  // namespace kgtrain
