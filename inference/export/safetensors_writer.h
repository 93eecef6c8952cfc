#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "kernels/block.h"

namespace kgtrain {

struct ExportedTensor {
  std::string name;
  Shape shape;
  std::function<Tensor()> values;  // Contiguous fp32.
};

// One tensor at a time, so that the model need not fit in memory.
void write_safetensors(const std::vector<ExportedTensor>& tensors, const std::filesystem::path& path);

}  // namespace kgtrain
