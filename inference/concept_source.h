#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "cluster/devices/devices.h"
#include "kg_partition/embedding/graph_embeddings.h"
#include "models/architecture.h"
#include "models/bart/concept_batch.h"

namespace kgtrain {

// Grounds concept sets for a model: in the graph of a `transe` stage, or, without one, as plain words.
class ConceptSource {
 public:
  // Collective. `transe_stage` may be empty for a model without graph layers.
  ConceptSource(Group& world, const std::filesystem::path& transe_stage, const Architecture& model,
                const DeviceAndPrecision& compute);

  struct Grounded {
    std::vector<GroundedSet> sets;
    std::int64_t unknown_concepts = 0;  // Distinct ones; a warning names the first few.
  };
  // Collective.
  Grounded ground(const std::vector<ConceptSet>& sets);

  // Valid for as long as this object.
  VectorLookup lookup();
  GraphEmbeddings& embeddings() { return *embeddings_; }

 private:
  std::unique_ptr<GraphEmbeddings> embeddings_;
};

}  // namespace kgtrain
