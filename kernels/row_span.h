#pragma once

#include <cstdint>

namespace kgtrain {

struct RowSpan {
  std::int64_t begin = 0;
  std::int64_t length = 0;
};

// Up to kTileRows rows of one example: what a block of the CUDA attention kernels works on.
constexpr int kTileRows = 32;
struct RowTile {
  std::int64_t example = 0;
  std::int64_t first = 0;  // Within the example.
};

}  // namespace kgtrain
