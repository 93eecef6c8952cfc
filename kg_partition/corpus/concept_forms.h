#pragma once

#include <string>
#include <vector>

#include "kg_partition/corpus/phrases.h"
#include "kg_partition/graph_shard.h"

namespace kgtrain {

// The ways in which a corpus may write the graph's concepts. Every rank holds them all.
struct ConceptForms {
  CorpusTerms terms;
  // By form. Its first node keeps its phrases, and forms are in the order of those nodes' slots.
  std::vector<NodeId> nodes;
  std::vector<std::vector<std::string>> concepts;  // "leaves" has "leaf" and "leave".
};

// Keeps the forms that `words` can spell, which are ascending and the same on every rank. Collective.
ConceptForms find_concept_forms(const GraphShard& graph, const std::vector<std::string>& words);

}  // namespace kgtrain
