#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "cluster/collectives/group.h"
#include "kg_partition/grounding/grounded_set.h"
#include "text/datasets/commongen.h"

namespace kgtrain {

// What a finished `transe` stage, with the `graph` and `ground` stages that it read, offers KG-BART: the
// sharded graph and the frozen vectors. Opens on any number of ranks. All methods but width() are collective.
class GraphEmbeddings {
 public:
  GraphEmbeddings(Group& world, const std::filesystem::path& transe_folder, const at::TensorOptions& options);
  ~GraphEmbeddings();

  // The vectors' width, without opening the tables.
  static std::int64_t width(const std::filesystem::path& transe_folder);

  // Grounds any sets as the `ground` stage does. Every rank passes the same and gets them all back.
  // Logs a warning that names the concepts without a vector. Ids do not depend on ranks or partitioner.
  std::vector<GroundedSet> ground(const std::vector<ConceptSet>& sets);

  // The entities that pretraining draws from, without neighbours, the same on every rank.
  std::vector<GroundedConcept> pretraining_entities();

  // [ids, width], fetched from the ranks that own the rows. Each rank asks for its own ids, perhaps none.
  Tensor entity_vectors(const std::vector<std::int64_t>& ids);
  Tensor relation_vectors(const std::vector<std::int64_t>& ids);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kgtrain
