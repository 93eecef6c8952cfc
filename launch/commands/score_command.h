#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct ScoreOptions {
  std::string task;
  std::filesystem::path hypotheses;
  std::filesystem::path references;  // A release, or a file of graphs or concept sets with their texts.
  std::string split = "test";
  std::optional<std::int64_t> references_each;  // Unset for all.
  std::filesystem::path versus;                 // Another system's hypotheses.
  std::int64_t resamples = 1000;
  std::uint64_t seed = 1;
  std::filesystem::path meteor;
  std::string bertscore;
  std::optional<std::int64_t> bertscore_layer;
  std::string device = "auto";
  std::filesystem::path official_files;
  bool json = false;
};

void score_command(Group& world, const ScoreOptions& options);

}  // namespace kgtrain
