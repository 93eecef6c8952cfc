#pragma once

#include "hub/weights/published_tensor.h"

namespace kgtrain {

// The tensors of a safetensors file, checked.
StoredTensors list_safetensors(const File& file);

}  // namespace kgtrain
