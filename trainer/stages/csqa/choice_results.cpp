#include "trainer/stages/csqa/choice_results.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "base/log.h"
#include "text/metrics/metric.h"

namespace kgtrain {
namespace {

constexpr const char* kPredictionsFile = "dev_predictions.jsonl";
constexpr std::int64_t kResamples = 10000;

// Wilson's, at 95%.
nlohmann::json accuracy_interval(double accuracy, double count) {
  constexpr double kZ = 1.959964;
  const double pull = kZ * kZ / count;
  const double middle = (accuracy + pull / 2) / (1 + pull);
  const double reach = kZ * std::sqrt((accuracy * (1 - accuracy) + pull / 4) / count) / (1 + pull);
  return {{"dev_accuracy_low", middle - reach}, {"dev_accuracy_high", middle + reach}};
}

std::vector<JsonLine> as_predictions(const std::vector<Question>& questions,
                                     const std::vector<Answer>& answers) {
  std::vector<JsonLine> lines;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const std::int64_t chosen = answers[i].chosen();
    lines.push_back({{"id", questions[i].id},
                     {"chosen", questions[i].choices[chosen].label},
                     {"right", chosen == questions[i].answer},
                     {"scores", answers[i].scores}});
  }
  return lines;
}

nlohmann::json compare(const std::vector<JsonLine>& ours, const std::vector<JsonLine>& baseline,
                       std::uint64_t seed) {
  const auto accuracy = [](const std::vector<JsonLine>& predictions) {
    Metric metric{"accuracy", mean_of};
    for (const JsonLine& line : predictions) metric.counts.push_back({line["right"] == true ? 1.0 : 0.0, 1});
    return metric;
  };
  const Comparison found = compare_systems(accuracy(ours), accuracy(baseline), kResamples, seed);
  return {
      {"gain", found.difference}, {"gain_low", found.low}, {"gain_high", found.high}, {"gain_p", found.p}};
}

}  // namespace

Scores score_answers(const std::vector<Question>& questions, const std::vector<Answer>& answers) {
  double right = 0, loss = 0;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    right += answers[i].chosen() == questions[i].answer ? 1 : 0;
    loss += answers[i].cross_entropy(questions[i].answer);
  }
  return {{"dev_accuracy", right / std::ssize(questions)}, {"dev_loss", loss / std::ssize(questions)}};
}

Baseline read_baseline(const std::filesystem::path& stage, const std::vector<Question>& questions) {
  std::vector<JsonLine> lines = read_json_lines(stage / kPredictionsFile);
  const auto answers = [](const JsonLine& line, const Question& question) {
    return line.value("id", JsonLine()) == question.id && line.value("right", JsonLine()).is_boolean();
  };
  if (std::ranges::equal(lines, questions, answers)) return {stage.filename(), std::move(lines)};
  throw InputError({{stage / kPredictionsFile},
                    "these are not predictions for this stage's dev questions",
                    "give both stages the same `dev`, or remove `baseline`"});
}

nlohmann::json record_answers(const StageSetup& setup, const std::vector<Question>& dev,
                              const std::vector<Answer>& answers, const std::optional<Baseline>& baseline) {
  const std::vector<JsonLine> predictions = as_predictions(dev, answers);
  std::string text;
  for (const JsonLine& line : predictions) text += json_text(line) + "\n";
  replace_file(setup.folder() / kPredictionsFile, text);

  nlohmann::json result = score_answers(dev, answers);
  const auto percent = [&](const char* key) { return 100 * result[key].get<double>(); };
  result.update(accuracy_interval(result["dev_accuracy"], std::ssize(dev)));
  log_info(fmt::format("{}: dev accuracy {:.2f}% (95% interval {:.2f} to {:.2f})", setup.name,
                       percent("dev_accuracy"), percent("dev_accuracy_low"), percent("dev_accuracy_high")));
  if (!baseline) return result;
  result.update(compare(predictions, baseline->predictions, setup.seed));
  log_info(fmt::format("{}: {:+.2f} points against {} (95% interval {:+.2f} to {:+.2f}, p = {:.2g})",
                       setup.name, percent("gain"), baseline->name, percent("gain_low"), percent("gain_high"),
                       result["gain_p"].get<double>()));
  return result;
}

}  // namespace kgtrain
