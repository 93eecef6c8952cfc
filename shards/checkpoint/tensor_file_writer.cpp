#include "shards/checkpoint/tensor_file_writer.h"

#include <fmt/format.h>
#include <libdeflate.h>
#include <zlib.h>

#include <cstring>
#include <span>

#include "base/files.h"
#include "cluster/activity.h"
#include "cluster/collectives/messages.h"

namespace kgtrain {
namespace {

using BlockShare = TensorFileWriter::BlockShare;

// Small enough to be in the cache still when it has been checksummed and is copied out.
constexpr std::int64_t kSlabBytes = std::int64_t{1} << 20;

// `bytes` start at byte `offset` of the tensor.
void add_shares(const StoredTensor& tensor, std::int64_t offset, std::span<const std::byte> bytes,
                std::vector<BlockShare>& shares) {
  while (!bytes.empty()) {
    const std::int64_t block = offset / kChecksumBlockBytes;
    const std::int64_t room = tensor.block_bytes(block) - offset % kChecksumBlockBytes;
    const std::int64_t count = std::min(room, std::ssize(bytes));
    if (shares.empty() || shares.back().block != tensor.first_block + block) {
      shares.push_back({.block = tensor.first_block + block});
    }
    // crc(A B) = shift(crc(A), |B|) ^ crc(B), and the shift is linear.
    shares.back().crc ^= crc32_combine(libdeflate_crc32(0, bytes.data(), count), 0, room - count);
    shares.back().bytes += count;
    bytes = bytes.subspan(count);
    offset += count;
  }
}

// Calls take(offset, bytes) for each slab of a tensor's pieces. Slabs of host pieces are taken where they
// lie; what is smaller, or on a device, is joined with its neighbours in `buffer`.
template <class Take>
void for_each_slab(const LogicalTensor& tensor, std::vector<std::byte>& buffer, const Take& take) {
  std::int64_t buffer_offset = 0;
  std::int64_t buffered = 0;
  const auto flush = [&] {
    if (buffered > 0) take(buffer_offset, std::span(buffer).first(std::exchange(buffered, 0)));
  };
  for (const TensorPiece* piece : ordered_pieces(tensor)) {
    const Tensor& values = piece->values;
    const std::int64_t width = values.element_size();
    for (std::int64_t done = 0, total = values.numel() * width; done < total; done += kSlabBytes) {
      const std::int64_t count = std::min(kSlabBytes, total - done);
      const std::int64_t offset = piece->offset * width + done;
      const auto* source = static_cast<const std::byte*>(values.const_data_ptr()) + done;
      if (offset != buffer_offset + buffered || buffered + count > kSlabBytes) flush();
      if (values.is_cpu() && count == kSlabBytes) {
        take(offset, std::span(source, count));
        continue;
      }
      if (buffered == 0) buffer_offset = offset;
      copy_to_host(values, done, std::span(buffer).subspan(buffered, count));
      buffered += count;
    }
  }
  flush();
}

// At most this much of a file is metadata and padding.
std::int64_t overhead_bytes(const std::vector<LogicalTensor>& tensors) {
  return 65536 + 4096 * std::ssize(tensors);
}

// Rank 0 alone creates the file: HDF5's metadata then has one writer, and MPI-IO's locks are not needed.
FileIndex create_file(Group& group, const std::filesystem::path& path,
                      const std::vector<LogicalTensor>& tensors, const Attributes& attributes) {
  FileIndex index = index_of_tensors(tensors, attributes);
  const std::vector<std::int64_t> addresses = unpack<std::int64_t>(group.broadcast([&] {
    require_free_space(path, file_bytes(tensors));
    create_hdf5_file(path, index);
    std::vector<std::int64_t> chosen{index.checksums_address};
    for (const auto& [name, tensor] : index.tensors) chosen.push_back(tensor.address);
    return pack(chosen);
  }));
  TORCH_CHECK(addresses.size() == index.tensors.size() + 1, "the ranks list different tensors");
  auto address = addresses.begin();
  index.checksums_address = *address;
  for (auto& [name, tensor] : index.tensors) tensor.address = *++address;
  return index;
}

}  // namespace

TensorFileWriter::TensorFileWriter(Group& group, std::filesystem::path path,
                                   const std::vector<LogicalTensor>& tensors, const Attributes& attributes)
    : group_(group), path_(std::move(path)), temporary_{path_.string() + ".tmp", group.rank() == 0} {
  const std::string doing = "creating " + temporary_.path.string();
  const Activity activity(doing.c_str(), Activity::Kind::kSaving);
  index_ = create_file(group_, temporary_.path, tensors, attributes);
  seams_.emplace(group_, index_, tensors);
}

TensorFileWriter::Temporary::~Temporary() {
  std::error_code ignored;
  if (owned) std::filesystem::remove(path, ignored);
}

void TensorFileWriter::write(const std::vector<LogicalTensor>& tensors) {
  std::multimap<std::int64_t, const LogicalTensor*> by_address;
  for (const LogicalTensor& tensor : tensors) {
    if (!tensor.replica) by_address.emplace(index_.tensors.at(tensor.name).address, &tensor);
  }
  PacedFile file(temporary_.path);
  std::vector<std::byte> buffer(kSlabBytes);
  for (const auto& [address, tensor] : by_address) {
    const StoredTensor& stored = index_.tensors.at(tensor->name);
    for_each_slab(*tensor, buffer, [&](std::int64_t offset, std::span<const std::byte> bytes) {
      add_shares(stored, offset, bytes, shares_);
      seams_->write_own(file, stored.address + offset, bytes);
    });
  }
  seams_->write_received(file);
  file.sync();
}

std::vector<std::uint32_t> TensorFileWriter::combine_shares(
    const std::vector<std::string>& shares_by_rank) const {
  std::vector<std::uint32_t> checksums(index_.blocks);
  std::vector<std::int64_t> covered(index_.blocks);
  for (const std::string& shares : shares_by_rank) {
    for (std::size_t position = 0; position < shares.size(); position += sizeof(BlockShare)) {
      BlockShare share;
      std::memcpy(&share, &shares[position], sizeof share);
      checksums.at(share.block) ^= share.crc;
      covered.at(share.block) += share.bytes;
    }
  }
  for (const auto& [name, tensor] : index_.tensors) {
    for (std::int64_t block = 0; block < tensor.blocks(); ++block) {
      TORCH_CHECK(covered[tensor.first_block + block] == tensor.block_bytes(block), "the ranks' pieces of ",
                  name, " do not cover it exactly once");
    }
  }
  return checksums;
}

void TensorFileWriter::commit() {
  const Activity activity("committing a tensor file", Activity::Kind::kSaving);
  std::vector<std::string> messages(group_.size());
  messages.front().assign(reinterpret_cast<const char*>(shares_.data()), shares_.size() * sizeof(BlockShare));
  const std::vector<std::string> shares_by_rank = group_.exchange(messages);
  if (group_.rank() == 0) {
    const std::vector<std::uint32_t> checksums = combine_shares(shares_by_rank);
    File file(temporary_.path, File::Mode::kUpdate);
    file.write_at(index_.checksums_address, std::as_bytes(std::span(checksums)));
    file.sync();
  }
  group_.barrier();
  seams_->verify(temporary_.path);
  group_.barrier();
  if (group_.rank() == 0) rename_durably(temporary_.path, path_);
  group_.barrier();
}

std::int64_t file_bytes(const std::vector<LogicalTensor>& tensors) {
  std::int64_t bytes = overhead_bytes(tensors);
  for (const LogicalTensor& tensor : tensors) bytes += StoredTensor{tensor.shape, tensor.type}.bytes();
  return bytes;
}

void require_free_space(const std::filesystem::path& path, std::int64_t bytes) {
  const std::int64_t free = free_bytes(std::filesystem::absolute(path).parent_path()).value_or(bytes);
  if (free >= bytes) return;
  throw Error({{path},
               fmt::format("not enough free space: {:.1f} MB are needed and {:.1f} MB are free",
                           static_cast<double>(bytes) / 1e6, static_cast<double>(free) / 1e6),
               "free some space or choose another folder, then run the same command"});
}

void write_tensor_file(Group& group, const std::filesystem::path& path,
                       const std::vector<LogicalTensor>& tensors, const Attributes& attributes) {
  const Activity activity("writing a tensor file", Activity::Kind::kSaving);
  TensorFileWriter writer(group, path, tensors, attributes);
  writer.write(tensors);
  writer.commit();
}

}  // namespace kgtrain
