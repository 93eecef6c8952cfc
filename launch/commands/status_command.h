#pragma once

#include <filesystem>

namespace kgtrain {

struct StatusOptions {
  std::filesystem::path output;
  bool watch = false;
  bool json = false;
};

// `kgtrain status`. It only reads the run's folder.
void status_command(const StatusOptions& options);

}  // namespace kgtrain
