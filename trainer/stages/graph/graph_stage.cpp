#include <nlohmann/json.hpp>

#include "kg_partition/graph_file.h"
#include "kg_partition/read/graph_reader.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

class GraphStage final : public Stage {
 public:
  explicit GraphStage(const StageSetup& setup)
      : folder_(setup.folder()), source_(read_graph_source(setup.config, setup.data)) {
    partition_.partitioner = setup.config.choice("partitioner", {"auto", "metis", "stream", "hash"});
    partition_.parts = setup.config.integer("parts", partition_.parts, {1, 1 << 16});
    partition_.seed = setup.seed;
  }

  StageInputs inputs() const override { return {.files = source_.files()}; }

  void check_files() const override { check_graph(source_); }

  nlohmann::json run(StageContext& context) override {
    partition_.memory = configured_memory(context.layout).value_or(0);
    return build_graph(context.world, source_, partition_, folder_);
  }

 private:
  std::filesystem::path folder_;
  GraphSource source_;
  PartitionSettings partition_;
};

}  // namespace

std::unique_ptr<Stage> make_graph_stage(const StageSetup& setup) {
  return std::make_unique<GraphStage>(setup);
}

}  // namespace kgtrain
