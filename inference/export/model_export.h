#pragma once

#include <filesystem>
#include <string>

namespace kgtrain {

// For a stage with LoRA.
struct AdapterExport {
  bool merged = false;
  std::string base;  // Where the base model now is, if it has moved.
};

// Writes the chosen checkpoint of a stage without graph layers as a folder that Transformers loads, or that
// PEFT does if it has adapters that are not merged. Not collective.
void export_model(const std::filesystem::path& stage, const std::filesystem::path& target,
                  const AdapterExport& adapters);

}  // namespace kgtrain
