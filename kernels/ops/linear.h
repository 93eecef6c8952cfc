#pragma once

#include "kernels/block.h"

namespace kgtrain {

struct Linear {
  Weight weight;  // [outputs, inputs]
  Weight bias;    // Optional [outputs].

  // Takes [tokens, inputs] and returns [tokens, outputs].
  Tensor operator()(const Tensor& x) const;
};

// An embedding look-up: the rows `ids` [tokens] of `table` [vocabulary, width], as [tokens, width].
Tensor look_up(const Weight& table, const Tensor& ids);

}  // namespace kgtrain
