#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

// It has one of `head`, `tail` and `similar`.
struct PredictOptions {
  std::filesystem::path stage;
  std::optional<std::string> head;
  std::optional<std::string> tail;
  std::optional<std::string> similar;
  std::string relation;
  std::int64_t top = 10;
  bool json = false;
};

void predict_command(Group& world, const PredictOptions& options);

}  // namespace kgtrain
