#pragma once

#include "hub/weights/published_tensor.h"

namespace kgtrain {

// The tensors, checked, of a state dictionary that torch.save wrote: as a zip archive or, before PyTorch 1.6,
// as pickles followed by raw data. Tied weights appear under each of their names.
StoredTensors list_torch_tensors(const File& file);

}  // namespace kgtrain
