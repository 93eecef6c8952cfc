#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/run_config.h"

namespace kgtrain {

struct FetchOptions {
  std::filesystem::path config;
  std::vector<std::string> overrides;
};

// Downloads the data sets and models that a configuration reads and that are not here yet.
void fetch_command(const FetchOptions& options, const StageFactory& make);

}  // namespace kgtrain
