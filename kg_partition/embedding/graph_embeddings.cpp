#include "kg_partition/embedding/graph_embeddings.h"

#include "base/log.h"
#include "cluster/collectives/messages.h"
#include "kg_partition/embedding/vector_file.h"
#include "kg_partition/graph_file.h"
#include "kg_partition/grounding/grounding.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

fs::path ground_folder(const TensorFileReader& vectors, const fs::path& transe_folder) {
  fs::path folder = source_stage(vectors, transe_folder, "ground_stage");
  if (!folder.empty()) return folder;
  throw InputError({.where = {transe_folder},
                    .cause = "KG-BART needs vectors that were trained after a `graph` and a `ground` stage",
                    .remedy = "put both before `transe`"});
}

}  // namespace

struct GraphEmbeddings::State : StoredVectors {
  State(Group& world, const fs::path& folder, const at::TensorOptions& options)
      : StoredVectors(world, folder),
        entities(world, own_entities().to(options)),
        relations(file.read("relations/vectors").to(options)) {
    relations = concatenate({relations.new_zeros({1, relations.size(1)}), relations});
    const StoredGrounding grounding(graph, ground_folder(file, folder));
    rules = grounding.rules();
    pretraining_nodes = grounding.pretraining_nodes();
  }

  RowTable entities;
  Tensor relations;  // After a row of zeros.
  NeighbourRules rules;
  std::vector<NodeId> pretraining_nodes;
};

GraphEmbeddings::GraphEmbeddings(Group& world, const fs::path& transe_folder,
                                 const at::TensorOptions& options)
    : state_(std::make_unique<State>(world, transe_folder, options)) {}

GraphEmbeddings::~GraphEmbeddings() = default;

std::int64_t GraphEmbeddings::width(const fs::path& transe_folder) {
  return TensorFileReader(transe_folder / kVectorFile).shape("entities/vectors").at(1);
}

std::vector<GroundedSet> GraphEmbeddings::ground(const std::vector<ConceptSet>& sets) {
  const auto has_vector = [&](NodeId node) { return state_->rows.row(node) >= 0; };
  std::vector<GroundedSet> grounded = choose_neighbours(state_->graph, state_->rules, sets, has_vector).sets;
  std::vector<std::string> unknown, untrained;
  for (GroundedSet& set : grounded) {
    for (GroundedConcept& member : set) {
      if (member.entity == kNoVector) {
        unknown.push_back(member.text);
      } else if (!has_vector(member.entity)) {
        untrained.push_back(member.text);
        member.entity = kNoVector;
      }
      for (Neighbour& neighbour : member.neighbours) {
        if (state_->trained_relations[neighbour.relation] == 0) neighbour.relation = kNoVector;
      }
    }
  }
  sort_distinct(unknown);
  sort_distinct(untrained);
  if (!unknown.empty()) log_warning(describe_concepts(unknown, "not in the graph, given the zero vector"));
  if (!untrained.empty()) {
    log_warning(describe_concepts(untrained,
                                  "in the graph but not trained by TransE, given the zero vector "
                                  "(`triples: all` trains every node)"));
  }
  return grounded;
}

std::vector<GroundedConcept> GraphEmbeddings::pretraining_entities() {
  const std::vector<std::string> names = state_->graph.fetch_names(state_->pretraining_nodes);
  std::vector<GroundedConcept> entities;
  entities.reserve(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    entities.push_back({.text = text_of(names[index]), .entity = state_->pretraining_nodes[index]});
  }
  return entities;
}

Tensor GraphEmbeddings::entity_vectors(const std::vector<std::int64_t>& ids) {
  std::vector<std::int64_t> rows;
  rows.reserve(ids.size());
  for (const std::int64_t id : ids) {
    TORCH_CHECK(id >= kNoVector && id < state_->graph.node_count(), "there is no entity ", id);
    rows.push_back(id == kNoVector ? kNoVector : state_->rows.row(id));
  }
  return state_->entities.look_up(rows);
}

Tensor GraphEmbeddings::relation_vectors(const std::vector<std::int64_t>& ids) {
  static_assert(kNoVector == -1);
  return state_->relations.index_select(0, to_tensor(ids, state_->relations.device()).add(1));
}

}  // namespace kgtrain
