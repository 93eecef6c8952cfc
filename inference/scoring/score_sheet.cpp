#include "inference/scoring/score_sheet.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace kgtrain {
namespace {

using Json = nlohmann::ordered_json;

Json scores_of(const std::vector<Metric>& metrics, const std::vector<std::int64_t>& segments) {
  Json scores{{"entries", segments.size()}};
  for (const Metric& metric : metrics) scores[metric.name] = metric.score(segments);
  return scores;
}

Json figures(const ScoreSheet& sheet) {
  const std::vector<Metric>& metrics = sheet.systems.front();
  std::vector<std::int64_t> all(metrics.front().counts.size());
  std::iota(all.begin(), all.end(), 0);
  Json result = scores_of(metrics, all);
  for (const Metric& metric : metrics) {
    const auto [low, high] = bootstrap_interval(metric, sheet.resamples, sheet.seed);
    result["intervals"][metric.name] = {{"low", low}, {"high", high}};
  }
  result["parts"] = Json::object();
  for (const auto& [name, segments] : sheet.parts) result["parts"][name] = scores_of(metrics, segments);
  result["missing"] = sheet.missing;
  for (std::size_t i = 0; sheet.systems.size() > 1 && i < metrics.size(); ++i) {
    const Metric& other = sheet.systems.back()[i];
    const Comparison comparison = compare_systems(metrics[i], other, sheet.resamples, sheet.seed);
    result["versus"][other.name] = {{"score", other.score(all)},
                                    {"difference", comparison.difference},
                                    {"low", comparison.low},
                                    {"high", comparison.high},
                                    {"p", comparison.p}};
  }
  return result;
}

}  // namespace

void ScoreSheet::note_missing(const std::string& metric, const MetricChoice& choice,
                              const std::string& remedy) {
  if (choice.demands(metric))
    throw InputError({.cause = fmt::format("--metrics: {} cannot be computed", metric), .remedy = remedy});
  if (choice.has(metric)) missing[metric] = remedy;
}

std::string ScoreSheet::json() const { return figures(*this).dump(2) + "\n"; }

std::string ScoreSheet::table() const {
  const Json all = figures(*this);
  const auto shown = [&](const std::string& name, const Json& value) {
    return fmt::format("{:.{}f}", value.get<double>(), name == "entries" ? 0 : name == "bleu" ? 2 : decimals);
  };
  const auto interval = [&](const std::string& name, const Json& ends) {
    return shown(name, ends["low"]) + " to " + shown(name, ends["high"]);
  };
  std::string text = fmt::format("{:<20}{:>9}", "", "all");
  for (const auto& [part, segments] : parts) text += fmt::format("{:>19}", part);
  text += fmt::format("{:>22}", parts.empty() ? "95% interval" : "95% interval of all");
  for (const auto& [name, value] : all.items()) {
    if (!value.is_number()) continue;
    text += fmt::format("\n{:<20}{:>9}", name, shown(name, value));
    for (const Json& part : all["parts"]) text += fmt::format("{:>19}", shown(name, part[name]));
    if (name != "entries") text += fmt::format("{:>22}", interval(name, all["intervals"][name]));
  }
  for (const auto& [name, remedy] : missing)
    text += fmt::format("\n{:<20}{:>9}: {}", name, "missing", remedy);
  if (!all.contains("versus")) return text + "\n";
  text += fmt::format("\n\n{:<20}{:>9}{:>12}{:>22}{:>8}", "", "versus", "difference", "95% interval", "p");
  for (const auto& [name, row] : all["versus"].items()) {
    text += fmt::format("\n{:<20}{:>9}{:>12}{:>22}{:>8.3f}", name, shown(name, row["score"]),
                        shown(name, row["difference"]), interval(name, row), row["p"].get<double>());
  }
  return text + "\n";
}

}  // namespace kgtrain
