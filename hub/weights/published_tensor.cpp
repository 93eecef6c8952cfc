#include "hub/weights/published_tensor.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "base/error.h"
#include "kernels/rows.h"

namespace kgtrain {
namespace {

static_assert(std::endian::native == std::endian::little, "weight files are little-endian");

constexpr std::int64_t kMaxElements = std::int64_t{1} << 48;
constexpr std::int64_t kPieceElements = 1 << 20;

float from_f16(std::uint16_t bits) {
  const std::uint32_t shifted = (bits & 0x7fffU) << 13;
  // Scaling corrects the exponent's bias. Subnormals go another way, in case the CPU flushes them to zero.
  float magnitude = std::bit_cast<float>(shifted) * 0x1p112F;
  if ((bits & 0x7c00) == 0) magnitude = static_cast<float>(bits & 0x3ff) * 0x1p-24F;
  if ((bits & 0x7c00) == 0x7c00) magnitude = std::bit_cast<float>(shifted | 0x7f800000);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

// Reads elements as they lie in the file.
void read_run(const File& file, const PublishedTensor& tensor, std::int64_t first, std::span<float> values) {
  if (tensor.type == "F32") return file.read_at(tensor.begin + 4 * first, std::as_writable_bytes(values));
  const auto convert = tensor.type == "F16" ? from_f16 : widen;
  std::vector<std::uint16_t> piece;
  for (std::int64_t done = 0; done < std::ssize(values); done += kPieceElements) {
    piece.resize(std::min(kPieceElements, std::ssize(values) - done));
    file.read_at(tensor.begin + 2 * (first + done), std::as_writable_bytes(std::span(piece)));
    std::ranges::transform(piece, values.begin() + done, convert);
  }
}

bool is_row_major(const PublishedTensor& tensor) {
  std::int64_t expected = 1;
  for (auto axis = std::ssize(tensor.strides) - 1; axis >= 0; --axis) {
    if (tensor.shape[axis] > 1 && tensor.strides[axis] != expected) return false;
    expected *= tensor.shape[axis];
  }
  return true;
}

// Checkpoints converted from TensorFlow hold their matrices transposed.
void read_strided(const File& file, const PublishedTensor& tensor, std::int64_t extent, std::int64_t offset,
                  std::span<float> values) {
  std::vector<float> stored(extent);
  read_run(file, tensor, 0, stored);
  for (float& value : values) {
    std::int64_t rest = offset++;
    std::int64_t position = 0;
    for (auto axis = std::ssize(tensor.shape) - 1; axis >= 0; --axis) {
      position += rest % tensor.shape[axis] * tensor.strides[axis];
      rest /= tensor.shape[axis];
    }
    value = stored[position];
  }
}

}  // namespace

void reject_weights(const File& file, const std::string& cause) {
  const bool is_pointer = read_bytes(file, 0, std::min<std::int64_t>(file.size(), 16)) == "version https://";
  if (is_pointer)
    throw InputError({{file.path()}, "this is a Git LFS pointer, not the weights", "run git lfs pull"});
  throw InputError(
      {{file.path()}, cause, "copy or download the file again, or save the model as safetensors"});
}

std::int64_t element_bytes(const std::string& type) {
  static const std::map<std::string, std::int64_t> kBytes{{"F64", 8}, {"F32", 4}, {"F16", 2}, {"BF16", 2},
                                                          {"I64", 8}, {"I32", 4}, {"I16", 2}, {"I8", 1},
                                                          {"U8", 1},  {"BOOL", 1}};
  return kBytes.contains(type) ? kBytes.at(type) : 0;
}

std::int64_t checked_extent(const File& file, const std::string& name, const PublishedTensor& tensor) {
  const auto require = [&](bool condition, const std::string& fault) {
    if (!condition) reject_weights(file, fmt::format("tensor '{}' {}", name, fault));
  };
  require(element_bytes(tensor.type) > 0, "has the unknown type " + tensor.type);
  require(0 <= tensor.begin && tensor.begin <= tensor.end && tensor.end <= file.size(),
          "lies beyond the end of the file");
  require(std::ssize(tensor.shape) <= kMaxTensorDimensions &&
              (tensor.strides.empty() || tensor.strides.size() == tensor.shape.size()),
          "has an impossible shape");
  std::int64_t elements = 1;
  std::int64_t last = 0;
  for (auto axis = std::ssize(tensor.shape) - 1; axis >= 0; --axis) {
    const std::int64_t size = std::max<std::int64_t>(tensor.shape[axis], 1);
    const std::int64_t stride = tensor.strides.empty() ? elements : tensor.strides[axis];
    require(tensor.shape[axis] >= 0 && size <= kMaxElements / elements && stride >= 0 &&
                stride <= kMaxElements / size,
            "has an impossible shape");
    last += (size - 1) * stride;
    elements *= size;
  }
  const std::int64_t extent =
      std::ranges::count(tensor.shape, 0) > 0 ? 0 : (last + 1) * element_bytes(tensor.type);
  require(extent <= tensor.end - tensor.begin, "has fewer bytes than its shape needs");
  return extent;
}

void read_elements(const File& file, const std::string& name, const PublishedTensor& tensor,
                   std::int64_t offset, std::span<float> values) {
  if (tensor.type != "F32" && tensor.type != "F16" && tensor.type != "BF16") {
    throw InputError({{file.path()},
                      fmt::format("tensor '{}' has type {}", name, tensor.type),
                      "use weights in fp32, fp16 or bf16"});
  }
  const std::int64_t elements =
      std::reduce(tensor.shape.begin(), tensor.shape.end(), std::int64_t{1}, std::multiplies());
  if (offset < 0 || offset > elements - std::ssize(values)) {
    throw Error({{file.path()},
                 fmt::format("tensor '{}' has {} elements, too few to read {} from {}", name, elements,
                             values.size(), offset)});
  }
  if (is_row_major(tensor)) return read_run(file, tensor, offset, values);
  read_strided(file, tensor, checked_extent(file, name, tensor) / element_bytes(tensor.type), offset, values);
}

std::int64_t read_count(const File& file, std::int64_t offset) {
  std::int64_t count = 0;
  file.read_at(offset, std::as_writable_bytes(std::span(&count, 1)));
  return count;
}

std::string read_bytes(const File& file, std::int64_t offset, std::int64_t count) {
  std::string bytes(count, '\0');
  file.read_at(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

}  // namespace kgtrain
