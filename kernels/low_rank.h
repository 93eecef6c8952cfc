#pragma once

#include <cstdint>

namespace kgtrain {

// LoRA (Hu et al. 2022): a linear layer's weight stays frozen, and alpha / rank * B A is added to it.
struct LowRank {
  std::int64_t rank = 0;
  double alpha = 0;

  double scale() const { return alpha / static_cast<double>(rank); }
  bool operator==(const LowRank&) const = default;
};

}  // namespace kgtrain
