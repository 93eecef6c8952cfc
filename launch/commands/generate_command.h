#pragma once

#include <filesystem>
#include <string>

#include "launch/generator_options.h"
#include "text/datasets/read_options.h"

namespace kgtrain {

struct GenerateOptions {
  GeneratorOptions generator;
  std::filesystem::path input;   // "-" for standard input.
  std::filesystem::path output;  // Empty for standard output.
  ReadOptions read{.reads_texts = false};
  std::string split;                // Of an input that is a release.
  std::filesystem::path attention;  // Where to draw it; empty for nowhere.
  bool show_input = false;
  bool show_plan = false;
  bool show_missing = false;
  bool json = false;
};

void generate_command(Group& world, const GenerateOptions& options);

}  // namespace kgtrain
