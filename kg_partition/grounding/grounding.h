#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

#include "base/config/config.h"
#include "kg_partition/graph_shard.h"
#include "kg_partition/grounding/neighbours.h"

namespace kgtrain {

// In a `ground` stage's folder.
constexpr const char* kGroundFile = "ground.h5";

// The sets' concepts; those and their chosen neighbours; or every node of a selected edge.
enum class PretrainingEntities { kConcepts, kChosen, kSelected };

struct GroundingSettings {
  std::vector<std::filesystem::path> concept_sets;
  ReadOptions read;
  std::filesystem::path word_vectors;  // These two may be empty.
  std::filesystem::path lexicon;
  int neighbours = 5;
  int paths_per_pair = 10;
  PretrainingEntities pretraining = PretrainingEntities::kChosen;
};

GroundingSettings read_grounding_settings(const ConfigSection& config, const std::filesystem::path& data);

// Grounds the concept sets, stores what later stages need in `folder` and returns the counts. Collective.
nlohmann::json ground_concept_sets(const GraphShard& graph, const GroundingSettings& settings,
                                   const std::filesystem::path& folder);

// Every pair of concepts of the set that are different nodes.
std::vector<NodePair> pairs_within(const GroundedSet& set);

// What ground_concept_sets() stored.
class StoredGrounding {
 public:
  StoredGrounding(const GraphShard& graph, const std::filesystem::path& folder);

  // The graph stage that the one in `folder` read.
  static std::filesystem::path graph_folder(const std::filesystem::path& folder);

  NeighbourRules rules() const;
  int paths_per_pair() const;
  // For each of this rank's edges, whether grounding selected it as TransE's training data.
  std::vector<std::uint8_t> selected_edges() const;
  // Ascending.
  std::vector<NodeId> pretraining_nodes() const;

 private:
  const GraphShard& graph_;
  TensorFileReader file_;
};

}  // namespace kgtrain
