#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "cluster/collectives/group.h"

namespace kgtrain {

// A run of consecutive elements of a logical tensor, flattened in row-major order.
struct TensorPiece {
  std::int64_t offset = 0;
  Tensor values;  // Any shape, read as [elements]. Contiguous, of the tensor's type, on any device.
};

// One rank's view of a tensor that may be spread over many.
struct LogicalTensor {
  std::string name;  // Its path in the file, such as "model/shared.weight".
  std::vector<std::int64_t> shape;
  at::ScalarType type = at::kFloat;  // kFloat, kLong, kInt or kByte.
  std::vector<TensorPiece> pieces;   // What this rank holds, perhaps nothing.
  bool replica = false;              // Another rank holds the same pieces: read them, but do not write them.
};

using Attributes = std::map<std::string, std::string>;  // Text, without NUL.

// The format that is written, and the newest that is read.
constexpr std::int64_t kFormatVersion = 1;

// The names of the tensors that only further training needs start with this.
constexpr std::string_view kOptimizerPrefix = "optimizer/";

// A tensor file that is cut short or fails a checksum.
class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

// Writes one HDF5 file of whole tensors, checksummed, under a temporary name that is renamed once every
// rank has flushed. Collective: ranks list the same tensors, and their pieces cover each exactly once.
void write_tensor_file(Group& group, const std::filesystem::path& path,
                       const std::vector<LogicalTensor>& tensors, const Attributes& attributes = {});

// Reads any part of a tensor file, whatever layout wrote it, and verifies what it reads. Not collective.
class TensorFileReader {
 public:
  explicit TensorFileReader(const std::filesystem::path& path);
  ~TensorFileReader();

  const Attributes& attributes() const;
  std::vector<std::string> names() const;
  bool contains(const std::string& name) const;
  std::vector<std::int64_t> shape(const std::string& name) const;
  at::ScalarType type(const std::string& name) const;

  // Fills the pieces; the shape and type must be the stored ones.
  void read_into(const LogicalTensor& tensor) const;
  // Rows [begin, end) of the first dimension, as [end - begin, ...] on the host.
  Tensor read_rows(const std::string& name, std::int64_t begin, std::int64_t end) const;
  // The whole tensor in its stored shape, on the host.
  Tensor read(const std::string& name) const;

  // A hash of the stored checksums of all but the optimizer's state. It reads no tensor.
  std::string weights_digest() const;

  // Checks one of `parts` equal parts of the whole file.
  void verify(int part = 0, int parts = 1) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kgtrain
