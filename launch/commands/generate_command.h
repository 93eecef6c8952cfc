#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct GenerateOptions {
  std::filesystem::path stage;
  std::filesystem::path input;   // "-" for standard input.
  std::filesystem::path output;  // Empty for standard output.
  std::string device = "auto";
  std::string precision = "auto";
  std::string sharding = "none";  // Or "parameters", for a model that does not fit one device.
  std::int64_t batch_size = 64;   // Inputs that a rank decodes together.
  std::int64_t max_tokens = 0;    // 0 for that of usual_search().
  // Unset for the paper's.
  std::optional<std::int64_t> beams;
  std::optional<double> length_penalty;
  std::optional<std::int64_t> no_repeat_ngram;
  std::int64_t n_best = 1;
  std::string split;  // Of an input that is a release.
  std::string order;
  std::uint64_t seed = 1;
  bool prefer_coverage = false;
  bool constrained = false;
  std::filesystem::path attention;  // Where to draw it; empty for nowhere.
  bool show_input = false;
  bool show_plan = false;
  bool show_missing = false;
  bool json = false;
};

void generate_command(Group& world, const GenerateOptions& options);

}  // namespace kgtrain
