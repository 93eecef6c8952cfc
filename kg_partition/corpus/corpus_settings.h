#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/config/config.h"
#include "text/corpus/leak_guard.h"
#include "text/corpus/paragraphs.h"
#include "text/datasets/commongen.h"

namespace kgtrain {

struct DrawingSettings {
  std::int64_t sets = 200000;
  std::int64_t dev_sets = 1000;
  std::int64_t min_concepts = 3;
  std::int64_t max_concepts = 5;
  std::int64_t min_words = 4;
  std::int64_t max_words = 25;
  std::vector<std::string> ignored;
  std::uint64_t seed = 1;
};

// A `corpus` stage's keys, and the reading of the files that they name.
struct CorpusSettings {
  CorpusSettings(const ConfigSection& config, const std::filesystem::path& data, std::uint64_t seed);

  std::vector<std::filesystem::path> files() const;
  // None without `train`.
  std::vector<ConceptSet> read_train() const;
  LeakGuard read_guard() const;

  std::vector<std::filesystem::path> text;
  LineEnds line_ends = LineEnds::kChecked;
  std::filesystem::path train;  // These two may be empty.
  std::filesystem::path train_sentences;
  std::vector<std::filesystem::path> held_out;
  std::vector<std::filesystem::path> held_out_sentences;
  ReadOptions read;
  DrawingSettings drawing;
};

}  // namespace kgtrain
