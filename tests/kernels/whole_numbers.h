#pragma once

#include "base/keyed_random.h"
#include "kernels/tensor.h"

namespace kgtrain {

// Small whole numbers, so that every product is exact and can be compared for equality.
inline Tensor whole_numbers(std::int64_t rows, std::int64_t columns, bool transposed, std::int64_t seed) {
  const Tensor values = empty_tensor({transposed ? columns : rows, transposed ? rows : columns});
  std::int64_t index = 0;
  for (float& value : elements<float>(values))
    value = static_cast<float>(RandomKey(seed).below(5, index++) - 2);
  return transposed ? values.t() : values;
}

}  // namespace kgtrain
