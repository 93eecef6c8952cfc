#include "kg_partition/embedding/vector_file.h"

#include <cmath>

#include "kg_partition/graph_file.h"
#include "shards/exact_sums.h"

namespace kgtrain {
namespace {

std::vector<NodeId> read_nodes(const TensorFileReader& vectors, const std::filesystem::path& folder,
                               const GraphShard& graph) {
  require_graph_id(vectors, folder / kVectorFile, graph.id());
  return to_vector<NodeId>(vectors.read("entities/nodes"));
}

}  // namespace

void write_vectors(const TranseData& data, const Transe& model, const VectorSources& sources,
                   const std::filesystem::path& folder) {
  Group& group = data.graph().group();
  const Tensor own_rows = model.entities().own_rows();
  const Tensor entities = model.settings().normalize ? model.normalised(own_rows) : own_rows.clone();
  const Tensor squares = exact_sum_of_squares(group, entities);
  const double scale = std::sqrt(static_cast<double>(model.entities().total_rows() * entities.size(1)) /
                                 squares.item<double>());
  const Tensor trained = to_tensor(data.trained_relations());
  const Tensor relations = model.normalised(model.relations()).cpu().mul(scale).mul_(trained.unsqueeze(1));
  const auto sharded = [&](const char* name, const Tensor& rows) {
    return logical_rows(name, rows, model.entities().first_row(), model.entities().total_rows());
  };
  write_tensor_file(group, folder / kVectorFile,
                    {sharded("entities/vectors", entities.mul_(scale)),
                     sharded("entities/nodes", to_tensor(data.entities().own_nodes())),
                     logical_replica("relations/vectors", relations, group),
                     logical_replica("relations/trained", trained, group)},
                    {{"graph_id", data.graph().id()},
                     {"graph_stage", sources.graph_stage},
                     {"ground_stage", sources.ground_stage}});
}

StoredVectors::StoredVectors(Group& group, const std::filesystem::path& folder)
    : file(folder / kVectorFile),
      graph(group, source_stage(file, folder, "graph_stage")),
      rows(graph, read_nodes(file, folder, graph)),
      trained_relations(to_vector<std::uint8_t>(file.read("relations/trained"))) {}

Tensor StoredVectors::own_entities() const {
  return file.read_rows("entities/vectors", rows.first_row(),
                        rows.first_row() + std::ssize(rows.own_nodes()));
}

}  // namespace kgtrain
