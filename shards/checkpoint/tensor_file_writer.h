#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "shards/checkpoint/hdf5_index.h"

namespace kgtrain {

// The three phases of write_tensor_file, apart so that the long one can run in the background.
class TensorFileWriter {
 public:
  // Creates the file under its temporary name. Collective.
  TensorFileWriter(Group& group, std::filesystem::path path, const std::vector<LogicalTensor>& tensors,
                   const Attributes& attributes);
  TensorFileWriter(const TensorFileWriter&) = delete;
  // Removes the file unless it was committed.
  ~TensorFileWriter();

  // Writes and flushes this rank's pieces. It calls neither HDF5 nor MPI, so any thread may.
  void write(const std::vector<LogicalTensor>& tensors);

  // Adds the checksums and gives the file its name. Collective, once write() has returned.
  void commit();

  // What one rank wrote of a block. The XOR of all shares is the block's CRC-32.
  struct BlockShare {
    std::int64_t block = 0;
    std::uint32_t crc = 0;
    std::uint32_t bytes = 0;
  };

 private:
  std::vector<std::uint32_t> combine_shares(const std::vector<std::string>& shares_by_rank) const;

  Group& group_;
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  FileIndex index_;
  std::vector<BlockShare> shares_;
};

// About the size of a file of these tensors.
std::int64_t file_bytes(const std::vector<LogicalTensor>& tensors);

// Throws unless the file system of `path` has room for `bytes` more.
void require_free_space(const std::filesystem::path& path, std::int64_t bytes);

}  // namespace kgtrain
