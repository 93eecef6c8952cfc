#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "cluster/collectives/group.h"
#include "inference/generation_request.h"
#include "text/datasets/read_options.h"

namespace kgtrain {

struct GenerateOptions {
  std::filesystem::path stage;
  std::filesystem::path input;   // "-" for standard input.
  std::filesystem::path output;  // Empty for standard output.
  ReadOptions read{.reads_texts = false};
  std::string base;  // Where the base model of a stage with LoRA now is.
  std::string device = "auto";
  std::string precision = "auto";
  std::string sharding = "none";    // Or "parameters", for a model that does not fit one device.
  std::optional<bool> exact;        // Empty for as in training.
  std::int64_t max_tokens = 0;      // 0 for the usual limit.
  GenerationRequest request;        // Apart from its `max_tokens` and `attention`.
  std::string split;                // Of an input that is a release.
  std::filesystem::path attention;  // Where to draw it; empty for nowhere.
  bool show_input = false;
  bool show_plan = false;
  bool show_missing = false;
  bool json = false;
};

void generate_command(Group& world, const GenerateOptions& options);

}  // namespace kgtrain
