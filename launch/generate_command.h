#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "cluster/group.h"

namespace kgtrain {

struct GenerateOptions {
  std::filesystem::path stage;
  std::filesystem::path input;   // "-" for standard input.
  std::filesystem::path output;  // Empty for standard output.
  std::string device = "auto";
  std::string precision = "auto";
  std::string sharding = "none";  // Or "parameters", for a model that does not fit one device.
  std::int64_t batch_size = 64;   // Inputs that a rank decodes together.
  std::int64_t max_tokens = 0;    // 0 for the model's own limit.
  bool show_input = false;
};

void generate_command(Group& world, const GenerateOptions& options);

}  // namespace kgtrain
