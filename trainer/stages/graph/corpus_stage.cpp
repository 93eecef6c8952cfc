#include <nlohmann/json.hpp>

#include "kg_partition/corpus/mining.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

class CorpusStage final : public Stage {
 public:
  explicit CorpusStage(const StageSetup& setup)
      : folder_(setup.folder()),
        graph_folder_(setup.require_earlier("graph")),
        settings_(setup.config, setup.data, setup.seed) {}

  StageInputs inputs() const override { return {.files = settings_.files(), .stages = {graph_folder_}}; }

  void check_files() const override {
    settings_.read_train();
    settings_.read_guard();
    for (const std::filesystem::path& path : settings_.text)
      for_each_paragraph(path, settings_.line_ends, [](std::string_view /*paragraph*/) {});
  }

  nlohmann::json run(StageContext& context) override {
    return mine_corpus(GraphShard(context.world, graph_folder_), settings_, folder_);
  }

 private:
  std::filesystem::path folder_;
  std::filesystem::path graph_folder_;
  CorpusSettings settings_;
};

}  // namespace

std::unique_ptr<Stage> make_corpus_stage(const StageSetup& setup) {
  return std::make_unique<CorpusStage>(setup);
}

}  // namespace kgtrain
