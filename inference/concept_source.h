#pragma once

#include <memory>
#include <vector>

#include "cluster/devices/devices.h"
#include "kg_partition/corpus/chain_finder.h"
#include "kg_partition/embedding/graph_embeddings.h"
#include "models/bart/concept_batch.h"
#include "models/stage_manifest.h"

namespace kgtrain {

// Grounds concept sets for a model: in the graph of a `transe` stage, or, without one, as plain words.
// With a `corpus` stage it finds their edges too.
class ConceptSource {
 public:
  // Collective.
  ConceptSource(Group& world, const StageManifest& manifest, const Architecture& model,
                const DeviceAndPrecision& compute);

  struct Grounded {
    std::vector<GroundedSet> sets;
    std::int64_t unknown_concepts = 0;  // Distinct ones; a warning names the first few.
  };
  // Collective.
  Grounded ground(const std::vector<ConceptSet>& sets);
  // Collective. For a model that reads no edges, each chain is empty.
  FoundChains find_chains(const std::vector<ChainQuery>& queries, ChainFinder::Detail detail) const;
  std::vector<Chain> find_chains(const std::vector<ConceptSet>& inputs) const;

  // Valid for as long as this object.
  VectorLookup lookup();
  GraphEmbeddings& embeddings() { return *embeddings_; }

 private:
  std::unique_ptr<GraphEmbeddings> embeddings_;
  std::unique_ptr<ChainFinder> chains_;
};

}  // namespace kgtrain
