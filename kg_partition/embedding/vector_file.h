#pragma once

#include <filesystem>
#include <string>

#include "kg_partition/embedding/transe.h"

namespace kgtrain {

// In a `transe` stage's folder. docs/graph.md has the format.
constexpr const char* kVectorFile = "vectors.h5";

// The stages that a `transe` stage read: the names of folders beside its own, so that the run can move.
struct VectorSources {
  std::string graph_stage;
  std::string ground_stage;  // Empty if there was none.
};

// Stores the frozen vectors as a distance uses them, all times the one factor that gives the entities'
// elements a mean square of 1. An untrained relation is zeros. Collective.
void write_vectors(const TranseData& data, const Transe& model, const VectorSources& sources,
                   const std::filesystem::path& folder);

// What write_vectors() stored, beside this rank's share of the graph.
struct StoredVectors {
  // Collective.
  StoredVectors(Group& group, const std::filesystem::path& folder);

  // This rank's rows of the entity table, [own nodes, width], on the host.
  Tensor own_entities() const;

  TensorFileReader file;
  GraphShard graph;
  EntityRows rows;
  std::vector<std::uint8_t> trained_relations;
};

}  // namespace kgtrain
