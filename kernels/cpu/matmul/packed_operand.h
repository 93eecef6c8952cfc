#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

namespace kgtrain::cpu {

// What a matmul packed of its right operand, kept for later matmuls. That operand must neither move nor
// change.
class PackedOperand {
 public:
  // A block of the operand, known by its first element and its columns, and its size when packed.
  struct Block {
    const void* origin = nullptr;
    std::int64_t columns = 0;
    std::int64_t bytes = 0;
    auto operator<=>(const Block&) const = default;
  };

  // The block as `pack` wrote it the first time; without `kept`, it writes to this thread's space each time.
  // Threads may ask for different blocks at once.
  static const void* block(PackedOperand* kept, const Block& block, const std::function<void(void*)>& pack);

  std::any for_onednn;  // Which packs the whole operand in a layout of its own.

 private:
  std::mutex mutex_;
  std::map<Block, std::vector<std::byte>> blocks_;
};

}  // namespace kgtrain::cpu
