#include "shards/checkpoint/snapshot.h"

#include <ATen/ops/from_blob.h>
#include <sys/mman.h>

#include "cluster/activity.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kAlignment = 64;

std::int64_t room_for(const TensorPiece& piece) {
  return (static_cast<std::int64_t>(piece.values.nbytes()) + kAlignment - 1) / kAlignment * kAlignment;
}

}  // namespace

std::int64_t Snapshot::bytes_for(const std::vector<LogicalTensor>& tensors) {
  std::int64_t bytes = kAlignment;  // A mapping cannot be empty.
  for (const LogicalTensor& tensor : tensors) {
    if (tensor.replica) continue;
    for (const TensorPiece& piece : tensor.pieces) bytes += room_for(piece);
  }
  return bytes;
}

Snapshot::Snapshot(std::int64_t bytes)
    : bytes_(bytes),
      memory_(static_cast<std::byte*>(
          ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  if (memory_ == MAP_FAILED) {
    throw Error({.cause = "there is no memory for a snapshot of the state",
                 .remedy = "set checkpoint.background=false"});
  }
  ::madvise(memory_, bytes, MADV_HUGEPAGE);
}

Snapshot::~Snapshot() { ::munmap(memory_, bytes_); }

std::vector<LogicalTensor> Snapshot::take(const std::vector<LogicalTensor>& tensors) {
  TORCH_CHECK(bytes_for(tensors) <= bytes_, "the state has grown since its first snapshot");
  std::vector<LogicalTensor> copies = tensors;
  std::byte* next = memory_;
  for (LogicalTensor& tensor : copies) {
    if (tensor.replica) tensor.pieces.clear();
    for (TensorPiece& piece : tensor.pieces) {
      piece.values = at::from_blob(next, piece.values.sizes(), at::dtype(piece.values.scalar_type()))
                         .copy_(piece.values.detach());
      next += room_for(piece);
      note_progress();
    }
  }
  return copies;
}

}  // namespace kgtrain
