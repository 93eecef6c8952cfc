#pragma once

#include <cstdint>

namespace kgtrain {

struct RowSpan {
  std::int64_t begin = 0;
  std::int64_t length = 0;
};

}  // namespace kgtrain
