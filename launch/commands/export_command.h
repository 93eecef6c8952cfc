#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"
#include "inference/export/model_export.h"

namespace kgtrain {

struct ExportOptions {
  std::filesystem::path stage;
  std::filesystem::path output;  // A folder.
  AdapterExport adapters;
};

void export_command(Group& world, const ExportOptions& options);

}  // namespace kgtrain
