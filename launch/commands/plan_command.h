#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct PlanOptions {
  std::filesystem::path config;
  std::vector<std::string> overrides;
  int ranks = 1;
  bool json = false;
};

void plan_command(Group& world, const PlanOptions& options);

}  // namespace kgtrain
