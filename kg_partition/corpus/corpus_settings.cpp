#include "kg_partition/corpus/corpus_settings.h"

#include <fmt/format.h>

#include "text/lines.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr double kMostSets = 1e8;

DrawingSettings read_drawing(const ConfigSection& config, std::uint64_t seed) {
  DrawingSettings drawing{.ignored = config.texts("ignore", {}), .seed = seed};
  drawing.sets = config.integer("sets", drawing.sets, {1, kMostSets});
  drawing.dev_sets = config.integer("dev_sets", drawing.dev_sets, {0, kMostSets});
  const auto read_range = [&](const std::string& what, std::int64_t& least, std::int64_t& most,
                              double limit) {
    least = config.integer("min_" + what, least, {1, limit});
    most = config.integer("max_" + what, most, {1, limit});
    if (least > most)
      config.reject("min_" + what, fmt::format("it is above max_{}, which is {}", what, most),
                    "change either");
  };
  read_range("concepts", drawing.min_concepts, drawing.max_concepts, kMaxConceptsInSet);
  read_range("words", drawing.min_words, drawing.max_words, 1000);
  return drawing;
}

}  // namespace

CorpusSettings::CorpusSettings(const ConfigSection& config, const fs::path& data, std::uint64_t seed)
    : read(read_concept_options(config)), drawing(read_drawing(config, seed)) {
  for (const auto& [key, paths] : {std::pair("text", &text), std::pair("held_out", &held_out),
                                   std::pair("held_out_sentences", &held_out_sentences)}) {
    for (const std::string& name : config.texts(key, {})) paths->push_back(data / name);
  }
  if (const auto name = config.optional_text("train")) train = data / *name;
  if (const auto name = config.optional_text("train_sentences")) train_sentences = data / *name;
  const std::string lines = config.choice("lines", {"auto", "whole", "wrapped"});
  if (lines != "auto") line_ends = lines == "whole" ? LineEnds::kParagraphs : LineEnds::kWrapped;
  if (text.empty())
    config.reject("text", "the corpus stage needs `text`", "list files or folders of plain text");
  if (train.empty() && !train_sentences.empty())
    config.reject("train_sentences", "these are the sentences of `train`",
                  "set that too, or list them in `text`");
}

std::vector<fs::path> CorpusSettings::files() const {
  std::vector<fs::path> all;
  for (const std::vector<fs::path>& paths : {text, {train, train_sentences}, held_out, held_out_sentences})
    std::ranges::remove_copy(paths, std::back_inserter(all), fs::path());
  return all;
}

std::vector<ConceptSet> CorpusSettings::read_train() const {
  return train.empty() ? std::vector<ConceptSet>() : read_concept_sets(train, train_sentences, read);
}

LeakGuard CorpusSettings::read_guard() const {
  LeakGuard guard;
  for (const fs::path& file : held_out) {
    for (const ConceptSet& set : read_concept_sets(file, {}, read)) {
      guard.add_set(set.concepts);
      for (const std::string& sentence : set.sentences) guard.add_reference(sentence);
    }
  }
  for (const fs::path& file : held_out_sentences) {
    for (const std::string& line : read_lines(file)) guard.add_reference(line);
  }
  return guard;
}

}  // namespace kgtrain
