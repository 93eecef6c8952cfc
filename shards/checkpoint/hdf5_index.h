#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "shards/checkpoint/tensor_file.h"

// The HDF5 side of a tensor file: all but the elements, which are read and written at plain offsets.
// docs/checkpoints.md specifies the format. Main thread only.
namespace kgtrain {

constexpr std::int64_t kChecksumBlockBytes = std::int64_t{1} << 18;

struct StoredTensor {
  std::vector<std::int64_t> shape;
  at::ScalarType type = at::kFloat;
  std::int64_t address = 0;      // Of its first byte in the file.
  std::int64_t first_block = 0;  // Its place in the table of checksums.

  std::int64_t bytes() const;
  std::int64_t blocks() const { return (bytes() + kChecksumBlockBytes - 1) / kChecksumBlockBytes; }
  std::int64_t block_bytes(std::int64_t block) const {
    return std::min(kChecksumBlockBytes, bytes() - block * kChecksumBlockBytes);
  }
};

struct FileIndex {
  std::map<std::string, StoredTensor> tensors;
  Attributes attributes;
  std::int64_t checksums_address = 0;
  std::int64_t blocks = 0;
};

// Without addresses.
FileIndex index_of_tensors(const std::vector<LogicalTensor>& tensors, const Attributes& attributes);

// Creates the file with room for every tensor, closes it again, and fills in the addresses.
void create_hdf5_file(const std::filesystem::path& path, FileIndex& index);

FileIndex read_hdf5_index(const std::filesystem::path& path);

[[noreturn]] void reject_damaged(const std::filesystem::path& path, const std::string& cause);

// The non-empty pieces by offset. They must be contiguous, of the tensor's type and within its shape.
std::vector<const TensorPiece*> ordered_pieces(const LogicalTensor& tensor);

}  // namespace kgtrain
