#pragma once

#include <string>
#include <vector>

#include "kernels/tensor.h"

namespace kgtrain {

// How much each concept of a set attends to each, in the encoder's graph layers.
struct ConceptAttention {
  std::vector<std::string> concepts;
  std::int64_t first_layer = 0;  // Counted from 0.
  Tensor weights;                // [layers, attending, attended] on the host: the mean over the heads.
};

// An SVG picture with a row for each set and a heat map for each layer.
std::string draw_attention(const std::vector<ConceptAttention>& sets);

}  // namespace kgtrain
