#include <nlohmann/json.hpp>

#include "kg_partition/grounding/grounding.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

class GroundStage final : public Stage {
 public:
  explicit GroundStage(const StageSetup& setup)
      : folder_(setup.folder()),
        graph_folder_(setup.require_earlier("graph")),
        settings_(read_grounding_settings(setup.config, setup.data)) {}

  StageInputs inputs() const override {
    StageInputs inputs{.files = settings_.concept_sets, .stages = {graph_folder_}};
    for (const std::filesystem::path& path : {settings_.word_vectors, settings_.lexicon}) {
      if (!path.empty()) inputs.files.push_back(path);
    }
    return inputs;
  }

  void check_files() const override {
    for (const std::filesystem::path& file : settings_.concept_sets)
      read_concept_sets(file, {}, settings_.read);
    if (!settings_.word_vectors.empty()) WordVectors::read_text(settings_.word_vectors);
    if (!settings_.lexicon.empty()) Lexicon::read(settings_.lexicon);
  }

  nlohmann::json run(StageContext& context) override {
    return ground_concept_sets(GraphShard(context.world, graph_folder_), settings_, folder_);
  }

 private:
  std::filesystem::path folder_;
  std::filesystem::path graph_folder_;
  GroundingSettings settings_;
};

}  // namespace

std::unique_ptr<Stage> make_ground_stage(const StageSetup& setup) {
  return std::make_unique<GroundStage>(setup);
}

}  // namespace kgtrain
