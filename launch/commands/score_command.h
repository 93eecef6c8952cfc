#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"
#include "text/datasets/read_options.h"

namespace kgtrain {

struct ScoreOptions {
  std::string task;
  std::filesystem::path hypotheses;
  std::filesystem::path references;  // A release, or a file of graphs or concept sets with their texts.
  ReadOptions read;                  // Of the references.
  std::string split = "test";
  std::optional<std::int64_t> references_each;  // Unset for all.
  std::filesystem::path versus;                 // Another system's hypotheses.
  std::vector<std::string> metrics;             // Empty for all.
  bool pad_references = false;
  std::int64_t resamples = 1000;
  std::uint64_t seed = 1;
  std::filesystem::path meteor;
  std::string bertscore;
  std::optional<std::int64_t> bertscore_layer;
  std::string entailment;
  std::filesystem::path verdicts;
  std::string device = "auto";
  std::filesystem::path official_files;
  bool json = false;
};

void score_command(Group& world, const ScoreOptions& options);

}  // namespace kgtrain
