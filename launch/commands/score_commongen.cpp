#include "launch/commands/score_commongen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "text/datasets/commongen.h"
#include "text/metrics/commongen_metrics.h"
#include "text/metrics/hypotheses.h"
#include "text/metrics/words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

std::size_t count_references(const std::vector<ConceptSet>& sets) {
  std::size_t count = 0;
  for (const ConceptSet& set : sets) {
    if (set.sentences.empty())
      throw InputError({set.origin, "this set has no reference sentence",
                        R"(give JSON Lines that list each set's sentences as "scene")"});
    count += set.sentences.size();
  }
  return count;
}

ExpectedTexts expected_of(const std::vector<ConceptSet>& sets) {
  ExpectedTexts expected;
  for (const ConceptSet& set : sets) {
    expected.inputs.insert(printable(fmt::to_string(fmt::join(set.concepts, " "))));
    std::ranges::copy(set.sentences, std::back_inserter(expected.references));
  }
  return expected;
}

// As when `generate` reads a set again for each of its sentences.
bool repeats_each_text(const std::vector<std::string>& lines, const std::vector<ConceptSet>& sets) {
  auto first = lines.begin();
  return std::ranges::all_of(sets, [&](const ConceptSet& set) {
    const auto own = std::exchange(first, first + std::ssize(set.sentences));
    return std::adjacent_find(own, first, std::not_equal_to()) == first;
  });
}

PredictedSets read_predictions(const fs::path& file, const std::vector<ConceptSet>& sets,
                               std::optional<std::int64_t> references_each) {
  const std::size_t references = count_references(sets);
  SystemTexts system = read_hypotheses(file, expected_of(sets));
  const std::vector<std::string>& lines = system.texts;
  // With blank lines at the end, both counts may fit.
  const bool is_by_set =
      system.can_be(sets.size()) && !(system.can_be(references) && repeats_each_text(lines, sets));
  if (!is_by_set && !system.can_be(references)) {
    throw InputError({{file},
                      fmt::format("it has {} lines, but the references have {} sets and {} sentences",
                                  lines.size(), sets.size(), references),
                      "give a line for each set, or for each sentence, in order"});
  }
  system.keep_first(is_by_set ? sets.size() : references);
  PredictedSets predicted;
  std::size_t first = 0;
  for (const ConceptSet& set : sets) {
    predicted.push_back({set.concepts});
    const std::int64_t all = std::ssize(set.sentences);
    for (std::int64_t i = 0; i < std::min(all, references_each.value_or(all)); ++i) {
      predicted.back().references.push_back(on_one_line(set.sentences[i]));
      predicted.back().predictions.push_back(on_one_line(lines[first + (is_by_set ? 0 : i)]));
    }
    first += is_by_set ? 1 : all;
  }
  return predicted;
}

// The official scorer splits concepts at spaces.
std::string concept_line(std::vector<std::string> concepts) {
  for (std::string& name : concepts) std::ranges::replace(name = on_one_line(name), ' ', '_');
  return fmt::to_string(fmt::join(concepts, " "));
}

std::string spice_input(const PredictedSets& sets) {
  const auto tokenised = [](const std::string& text) {
    return fmt::to_string(fmt::join(spacy_words(text), " "));
  };
  nlohmann::json items = nlohmann::json::array();
  for (const PredictedSet& set : merge_repeated_sets(sets)) {
    std::vector<std::string> references;
    std::ranges::transform(set.references, std::back_inserter(references), tokenised);
    items.push_back({{"image_id", concept_line(set.concepts)},
                     {"test", tokenised(set.predictions.front())},
                     {"refs", references}});
  }
  return items.dump(2, ' ', /*ensure_ascii=*/true) + "\n";
}

void write_official_commongen_files(const PredictedSets& sets, const fs::path& folder) {
  std::string concepts, references, predictions;
  for (const PredictedSet& set : sets) {
    for (std::size_t line = 0; line < set.references.size(); ++line) {
      concepts += concept_line(set.concepts) + "\n";
      references += set.references[line] + "\n";
      predictions += set.predictions[line] + "\n";
    }
  }
  create_folder(folder);
  replace_file(folder / "commongen.src_alpha.txt", concepts);
  replace_file(folder / "commongen.tgt.txt", references);
  replace_file(folder / "commongen.pred.txt", predictions);
  replace_file(folder / "spice.json", spice_input(sets));
}

std::vector<Metric> score_system(const fs::path& file, const PredictedSets& sets, const MetricChoice& choice,
                                 const fs::path& meteor) {
  const PredictedSets merged = merge_repeated_sets(sets);
  const auto is_mixed = [](const PredictedSet& set) {
    return std::ranges::adjacent_find(set.predictions, std::not_equal_to()) != set.predictions.end();
  };
  log_count(file, std::ssize(sets) - std::ssize(merged), "sets scored with an earlier one that they repeat");
  log_count(file, std::ranges::count_if(merged, is_mixed),
            "sets whose lines differ, of which BLEU, METEOR and CIDEr take the first");
  return commongen_metrics(merged, choice, meteor);
}

}  // namespace

void score_commongen(const ScoreOptions& options, ScoreSheet& sheet) {
  std::vector<std::string> known = commongen_metric_names();
  known.emplace_back("spice");
  const MetricChoice choice(options.metrics, known);
  if (options.meteor.empty())
    sheet.note_missing("meteor", choice, "give --meteor the path of meteor-1.5.jar");
  sheet.note_missing("spice", choice, "run spice-1.0.jar on the spice.json that --official-files writes");
  const std::vector<ConceptSet> sets = read_concept_sets(options.references, {}, options.read);
  const PredictedSets own = read_predictions(options.hypotheses, sets, options.references_each);
  const PredictedSets other = options.versus.empty()
                                  ? PredictedSets()
                                  : read_predictions(options.versus, sets, options.references_each);
  if (!options.official_files.empty()) write_official_commongen_files(own, options.official_files);
  sheet.systems.push_back(score_system(options.hypotheses, own, choice, options.meteor));
  if (!other.empty()) sheet.systems.push_back(score_system(options.versus, other, choice, options.meteor));
  sheet.decimals = 2;
}

}  // namespace kgtrain
