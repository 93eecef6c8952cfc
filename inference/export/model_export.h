#pragma once

#include <filesystem>
#include <string>

#include "cluster/collectives/group.h"

namespace kgtrain {

// For a stage with LoRA.
struct AdapterExport {
  bool merged = false;
  std::string base;  // Where the base model now is, if it has moved.
};

// Writes the chosen checkpoint of a stage without graph layers as a folder that Transformers loads, or that
// PEFT does if it has adapters that are not merged. kgtrain loads it too. `alone` is a group of one.
void export_model(Group& alone, const std::filesystem::path& stage, const std::filesystem::path& target,
                  const AdapterExport& adapters);

}  // namespace kgtrain
