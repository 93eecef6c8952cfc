#pragma once

#include "kernels/block.h"

namespace kgtrain {

struct Linear {
  Weight weight;  // [outputs, inputs]
  Weight bias;    // Optional.

  Tensor operator()(const Tensor& x) const;
};

// The rows `ids` of a table.
Tensor look_up(const Weight& table, const Tensor& ids);

}  // namespace kgtrain
