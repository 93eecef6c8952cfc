#include <ATen/ops/from_blob.h>
#include <c10/util/accumulate.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>

#include <cstring>

#include "base/files.h"
#include "shards/checkpoint/hdf5_index.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

struct TensorFileReader::State {
  File file;
  FileIndex index;
  std::vector<std::uint32_t> checksums;

  const StoredTensor& find(const std::string& name) const {
    const auto found = index.tensors.find(name);
    if (found != index.tensors.end()) return found->second;
    throw InputError(
        {{file.path()}, fmt::format("there is no tensor '{}'", name), "`kgtrain inspect` lists them"});
  }

  void read_block(const std::string& name, std::int64_t block, std::vector<std::byte>& bytes) const {
    const StoredTensor& tensor = find(name);
    bytes.resize(tensor.block_bytes(block));
    file.read_at(tensor.address + block * kChecksumBlockBytes, bytes);
    if (libdeflate_crc32(0, bytes.data(), bytes.size()) != checksums[tensor.first_block + block]) {
      reject_damaged(file.path(), fmt::format("block {} of {} does not match its checksum", block, name));
    }
  }
};

TensorFileReader::TensorFileReader(const std::filesystem::path& path)
    : state_(new State{File(path, File::Mode::kRead), read_hdf5_index(path)}) {
  state_->checksums.resize(state_->index.blocks);
  state_->file.read_at(state_->index.checksums_address, std::as_writable_bytes(std::span(state_->checksums)));
}

TensorFileReader::~TensorFileReader() = default;

const Attributes& TensorFileReader::attributes() const { return state_->index.attributes; }

std::vector<std::string> TensorFileReader::names() const {
  std::vector<std::string> names;
  for (const auto& [name, tensor] : state_->index.tensors) names.push_back(name);
  return names;
}

bool TensorFileReader::contains(const std::string& name) const {
  return state_->index.tensors.contains(name);
}

std::vector<std::int64_t> TensorFileReader::shape(const std::string& name) const {
  return state_->find(name).shape;
}

at::ScalarType TensorFileReader::type(const std::string& name) const { return state_->find(name).type; }

void TensorFileReader::read_into(const LogicalTensor& tensor) const {
  const StoredTensor& stored = state_->find(tensor.name);
  if (stored.shape != tensor.shape || stored.type != tensor.type) {
    throw InputError(
        {{state_->file.path()},
         fmt::format("'{}' is {} {} here, but {} {} is needed", tensor.name, c10::toString(stored.type),
                     stored.shape, c10::toString(tensor.type), tensor.shape),
         "use a file that was written for this model"});
  }
  std::vector<std::byte> bytes;
  std::int64_t held_block = -1;
  for (const TensorPiece* piece : ordered_pieces(tensor)) {
    const Tensor& values = piece->values;
    const std::int64_t width = values.element_size();
    for (std::int64_t done = 0, total = values.numel() * width; done < total;) {
      const std::int64_t block = (piece->offset * width + done) / kChecksumBlockBytes;
      const std::int64_t within = (piece->offset * width + done) % kChecksumBlockBytes;
      if (std::exchange(held_block, block) != block) state_->read_block(tensor.name, block, bytes);
      const std::int64_t count = std::min(total - done, std::ssize(bytes) - within);
      if (values.is_cpu()) {
        std::memcpy(static_cast<std::byte*>(values.data_ptr()) + done, &bytes[within], count);
      } else {
        values.detach()
            .view({-1})
            .narrow(0, done / width, count / width)
            .copy_(at::from_blob(&bytes[within], {count / width}, at::dtype(tensor.type)));
      }
      done += count;
    }
  }
}

Tensor TensorFileReader::read_rows(const std::string& name, std::int64_t begin, std::int64_t end) const {
  const StoredTensor& stored = state_->find(name);
  TORCH_CHECK(!stored.shape.empty() && 0 <= begin && begin <= end && end <= stored.shape.front(), name,
              " has no rows ", begin, " to ", end);
  std::vector<std::int64_t> extents = stored.shape;
  extents.front() = end - begin;
  Tensor rows = empty_tensor(extents, stored.type);
  const std::int64_t row_size = c10::multiply_integers(extents.begin() + 1, extents.end());
  read_into({name, stored.shape, stored.type, {{begin * row_size, rows}}});
  return rows;
}

Tensor TensorFileReader::read(const std::string& name) const {
  const StoredTensor& stored = state_->find(name);
  Tensor whole = empty_tensor(stored.shape, stored.type);
  read_into({name, stored.shape, stored.type, {{0, whole}}});
  return whole;
}

std::string TensorFileReader::weights_digest() const {
  std::string listing;
  for (const auto& [name, tensor] : state_->index.tensors) {
    if (name.starts_with(kOptimizerPrefix)) continue;
    listing += fmt::format("{} {}\n", name,
                           std::span(state_->checksums).subspan(tensor.first_block, tensor.blocks()));
  }
  return hash_of_bytes(listing);
}

void TensorFileReader::verify(int part, int parts) const {
  const std::int64_t begin = state_->index.blocks * part / parts;
  const std::int64_t end = state_->index.blocks * (part + 1) / parts;
  std::vector<std::byte> bytes;
  for (const auto& [name, tensor] : state_->index.tensors) {
    const std::int64_t stop = std::min(end - tensor.first_block, tensor.blocks());
    for (std::int64_t block = std::max<std::int64_t>(begin - tensor.first_block, 0); block < stop; ++block) {
      state_->read_block(name, block, bytes);
    }
  }
}

}  // namespace kgtrain
