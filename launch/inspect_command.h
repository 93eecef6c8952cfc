#pragma once

#include <filesystem>

namespace kgtrain {

struct InspectOptions {
  std::filesystem::path source;  // A tensor file, or a stage's folder.
  bool json = false;
};

// Lists the file's attributes and tensors, and throws if it fails a checksum.
void inspect_command(const InspectOptions& options);

}  // namespace kgtrain
