#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inference/describe/fact_choice.h"
#include "launch/generator_options.h"

namespace kgtrain {

struct DescribeOptions {
  GeneratorOptions generator;
  std::filesystem::path graph;
  ReadOptions read;
  std::vector<std::string> entities;
  bool all = false;
  FactRule rule;
  std::int64_t group_size = 0;   // 0 for the size that the model trained on.
  std::filesystem::path output;  // Empty for standard output.
  bool json = false;
};

void describe_command(Group& world, const DescribeOptions& options);

}  // namespace kgtrain
