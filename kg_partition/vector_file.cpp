#include "kg_partition/vector_file.h"

#include <cmath>

namespace kgtrain {

void write_vectors(const TranseData& data, const Transe& model, const VectorSources& sources,
                   const std::filesystem::path& folder) {
  Group& group = data.graph().group();
  const double scale = std::sqrt(static_cast<double>(model.relations().size(1)));
  const Tensor trained = to_tensor(data.trained_relations());
  const Tensor relations = unit_rows(model.relations()).cpu().mul_(scale).mul_(trained.unsqueeze(1));
  const auto sharded = [&](const char* name, const Tensor& rows) {
    return logical_rows(name, rows, model.entities().first_row(), model.entities().total_rows());
  };
  write_tensor_file(group, folder / kVectorFile,
                    {sharded("entities/vectors", unit_rows(model.entities().own_rows()).mul_(scale)),
                     sharded("entities/nodes", to_tensor(data.entities().own_nodes())),
                     logical_replica("relations/vectors", relations, group),
                     logical_replica("relations/trained", trained, group)},
                    {{"graph_id", data.graph().id()},
                     {"graph_stage", sources.graph_stage},
                     {"ground_stage", sources.ground_stage}});
}

}  // namespace kgtrain
