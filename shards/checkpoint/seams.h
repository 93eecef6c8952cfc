#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "shards/checkpoint/hdf5_index.h"
#include "shards/checkpoint/paced_file.h"

namespace kgtrain {

// The bytes of a tensor file that lie in pages which several ranks fill. They travel to the page's one
// writer, and the rank that they came from reads them back.
class Seams {
 public:
  // Exchanges them. Collective.
  Seams(Group& group, const FileIndex& index, const std::vector<LogicalTensor>& tensors);

  // Writes those of this rank's bytes that it has not handed over.
  void write_own(PacedFile& file, std::int64_t address, std::span<const std::byte> bytes) const;
  // Writes what other ranks handed over.
  void write_received(PacedFile& file) const;

  // Throws unless the file, as its server has it, holds this rank's seams. Once every rank has flushed.
  void verify(const std::filesystem::path& path) const;

 private:
  std::vector<Seam> seams_;
  std::vector<std::uint32_t> checksums_;  // Of each seam.
  std::vector<ByteRange> handed_over_;
  std::vector<ByteRange> received_;
  std::vector<std::string> received_bytes_;  // By sender; each has its ranges' bytes one after another.
};

// Copies `target.size()` bytes of a piece on any device to the host, from its byte `offset`.
void copy_to_host(const Tensor& values, std::int64_t offset, std::span<std::byte> target);

}  // namespace kgtrain
