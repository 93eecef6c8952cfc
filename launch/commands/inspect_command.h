#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct InspectOptions {
  std::filesystem::path source;  // A tensor file, or a stage's folder.
  bool json = false;
  std::optional<std::string> concepts;
  bool dot = false;
};

// Lists the file's attributes and tensors, and throws if it fails a checksum.
void inspect_command(const InspectOptions& options);

// Shows the neighbours and paths of `concepts` in a `ground` stage's folder, or their chain in that of a
// `corpus` stage or of a model that reads edges.
void inspect_concepts_command(Group& world, const InspectOptions& options);

}  // namespace kgtrain
