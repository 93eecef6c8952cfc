#include "kernels/cpu/matmul/packed_operand.h"

#include "kernels/cpu/scratch.h"

namespace kgtrain::cpu {

const void* PackedOperand::block(PackedOperand* kept, const Block& block,
                                 const std::function<void(void*)>& pack) {
  thread_local std::vector<std::byte> passing;
  std::vector<std::byte>* storage = &passing;
  if (kept != nullptr) {
    const std::scoped_lock lock(kept->mutex_);
    storage = &kept->blocks_[block];
  }
  const bool is_packed = kept != nullptr && !storage->empty();
  void* values = aligned_buffer(*storage, block.bytes);
  if (!is_packed) pack(values);
  return values;
}

}  // namespace kgtrain::cpu
