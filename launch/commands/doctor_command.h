#pragma once

#include <filesystem>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct DoctorOptions {
  std::string device = "auto";
  std::filesystem::path output = ".";  // The folder whose write speed is measured.
  bool json = false;
};

// Prints its findings, and throws if a check failed.
void doctor_command(Group& world, const DoctorOptions& options);

}  // namespace kgtrain
