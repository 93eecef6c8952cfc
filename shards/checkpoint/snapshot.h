#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// Host memory for a copy of the pieces that a rank writes. It is kept between saves, since touching new
// pages costs more than the copy does.
class Snapshot {
 public:
  static std::int64_t bytes_for(const std::vector<LogicalTensor>& tensors);

  explicit Snapshot(std::int64_t bytes);
  Snapshot(const Snapshot&) = delete;
  ~Snapshot();

  // The same tensors with their pieces in this memory, valid until the next call.
  std::vector<LogicalTensor> take(const std::vector<LogicalTensor>& tensors);

 private:
  std::int64_t bytes_;
  std::byte* memory_;
};

}  // namespace kgtrain
