#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"

namespace kgtrain {

inline constexpr int kMaxTensorDimensions = 16;

// Where a tensor's numbers lie in a file of published weights.
struct PublishedTensor {
  std::string type;  // By safetensors' name: "F32", "BF16", "I64"...
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;  // In elements; empty for row-major order.
  std::int64_t begin = 0;             // The bytes of the file that it may use.
  std::int64_t end = 0;
};

using StoredTensors = std::map<std::string, PublishedTensor>;

[[noreturn]] void reject_weights(const File& file, const std::string& cause);

// 0 for a type that we do not know.
std::int64_t element_bytes(const std::string& type);

// Checks that all of the tensor's elements lie within its bytes, and those within the file. Returns how many
// bytes they span.
std::int64_t checked_extent(const File& file, const std::string& name, const PublishedTensor& tensor);

// Reads elements of the flattened tensor, which has been checked, from `offset` on.
void read_elements(const File& file, const std::string& name, const PublishedTensor& tensor,
                   std::int64_t offset, std::span<float> values);

// Reads a little-endian 64-bit count.
std::int64_t read_count(const File& file, std::int64_t offset);
std::string read_bytes(const File& file, std::int64_t offset, std::int64_t count);

}  // namespace kgtrain
