#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shards/checkpoint/hdf5_index.h"
#include "shards/checkpoint/seams.h"

namespace kgtrain {

// The three phases of write_tensor_file, apart so that the long one can run in the background.
class TensorFileWriter {
 public:
  // Creates the file under its temporary name, and hands seams to their pages' writers. Collective.
  TensorFileWriter(Group& group, std::filesystem::path path, const std::vector<LogicalTensor>& tensors,
                   const Attributes& attributes);
  TensorFileWriter(const TensorFileWriter&) = delete;

  // Writes and flushes this rank's pieces. It calls neither HDF5 nor MPI, so any thread may. A group of one
  // may leave the pieces out of the constructor's tensors, and bring them in several calls.
  void write(const std::vector<LogicalTensor>& tensors);

  // Adds the checksums, reads the seams back and gives the file its name. Collective, after write().
  void commit();

  // What one rank wrote of a block. The XOR of all shares is the block's CRC-32.
  struct BlockShare {
    std::int64_t block = 0;
    std::uint32_t crc = 0;
    std::uint32_t bytes = 0;
  };

 private:
  // Removed unless it was committed.
  struct Temporary {
    std::filesystem::path path;
    bool owned = false;

    ~Temporary();
  };

  std::vector<std::uint32_t> combine_shares(const std::vector<std::string>& shares_by_rank) const;

  Group& group_;
  std::filesystem::path path_;
  Temporary temporary_;
  FileIndex index_;
  std::optional<Seams> seams_;
  std::vector<BlockShare> shares_;
};

// About the size of a file of these tensors.
std::int64_t file_bytes(const std::vector<LogicalTensor>& tensors);

// Throws unless the file system of `path` has room for `bytes` more.
void require_free_space(const std::filesystem::path& path, std::int64_t bytes);

}  // namespace kgtrain
