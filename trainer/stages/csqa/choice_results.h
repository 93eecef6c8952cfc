#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "inference/csqa/answering.h"
#include "monitor/logs/run_files.h"
#include "trainer/neural/neural_learner.h"
#include "trainer/stage.h"

namespace kgtrain {

Scores score_answers(const std::vector<Question>& questions, const std::vector<Answer>& answers);

// An earlier stage's answers to the same questions.
struct Baseline {
  std::string name;
  std::vector<JsonLine> predictions;
};

Baseline read_baseline(const std::filesystem::path& stage, const std::vector<Question>& questions);

// Writes the stage's predictions. Logs and returns their scores, with intervals and the gain over the
// baseline.
nlohmann::json record_answers(const StageSetup& setup, const std::vector<Question>& dev,
                              const std::vector<Answer>& answers, const std::optional<Baseline>& baseline);

}  // namespace kgtrain
