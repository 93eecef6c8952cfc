#pragma once

#include <filesystem>
#include <string>

#include "kg_partition/transe.h"

namespace kgtrain {

// In a `transe` stage's folder. docs/graph.md has the format.
constexpr const char* kVectorFile = "vectors.h5";

// The stages that a `transe` stage read: the names of folders beside its own, so that the run can move.
struct VectorSources {
  std::string graph_stage;
  std::string ground_stage;  // Empty if there was none.
};

// Stores the frozen vectors: unit rows times the root of their width, and zeros for an untrained relation.
// Collective.
void write_vectors(const TranseData& data, const Transe& model, const VectorSources& sources,
                   const std::filesystem::path& folder);

}  // namespace kgtrain
