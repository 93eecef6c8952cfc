#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct ExportOptions {
  std::filesystem::path stage;
  std::filesystem::path output;  // A folder.
};

void export_command(Group& world, const ExportOptions& options);

}  // namespace kgtrain
