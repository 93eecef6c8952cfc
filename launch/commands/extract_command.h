#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/datasets/read_options.h"

namespace kgtrain {

struct ExtractOptions {
  std::filesystem::path input;  // A text on each line; "-" for standard input.
  std::filesystem::path output;
  std::vector<std::filesystem::path> stores;
  std::vector<std::string> splits{"train", "dev"};  // Of a store that is a release.
  ReadOptions read;                                 // Of the stores.
  bool json = false;
};

void extract_command(const ExtractOptions& options);

}  // namespace kgtrain
