#include "shards/checkpoint/tensor_file_writer.h"

#include <ATen/ops/from_blob.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <libdeflate.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <deque>
#include <span>

#include "base/files.h"
#include "cluster/activity.h"

namespace kgtrain {
namespace {

using BlockShare = TensorFileWriter::BlockShare;

// Small enough to be in the cache still when it has been checksummed and is copied out.
constexpr std::int64_t kSlabBytes = std::int64_t{1} << 20;
constexpr std::int64_t kWriteBackBytes = std::int64_t{16} << 20;
constexpr std::size_t kWriteBacksUnderWay = 8;

// Starts writeback as bytes are written, and limits how many are in flight. Otherwise they pile up
// in memory until a last flush so long that the watchdog could not tell it from a blocked one.
class PacedFile {
 public:
  explicit PacedFile(const std::filesystem::path& path) : file_(path, File::Mode::kUpdate) {}

  // In the order of their addresses.
  void write_at(std::int64_t address, std::span<const std::byte> bytes) {
    file_.write_at(address, bytes);
    note_progress();
    if (unsent_bytes_ == 0) unsent_.begin = address;
    unsent_.end = address + std::ssize(bytes);
    unsent_bytes_ += std::ssize(bytes);
    if (unsent_bytes_ < kWriteBackBytes) return;
    write_back(under_way_.emplace_back(unsent_), SYNC_FILE_RANGE_WRITE);
    unsent_bytes_ = 0;
    if (under_way_.size() <= kWriteBacksUnderWay) return;
    write_back(under_way_.front(), SYNC_FILE_RANGE_WAIT_BEFORE);
    under_way_.pop_front();
  }

  void sync() { file_.sync(); }

 private:
  struct Range {
    std::int64_t begin = 0;
    std::int64_t end = 0;
  };

  void write_back(Range range, unsigned flags) {
    if (::sync_file_range(file_.descriptor(), range.begin, range.end - range.begin, flags) == 0) return;
    // The kernel reports a lost write only once, so fsync would not. Other errors mean "not supported".
    if (errno == EIO || errno == ENOSPC || errno == EDQUOT) throw Error(errno_details(file_.path(), "write"));
  }

  File file_;
  Range unsent_;
  std::int64_t unsent_bytes_ = 0;
  std::deque<Range> under_way_;
};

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
      if (values.is_cpu()) {
        std::memcpy(&buffer[buffered], source, count);
      } else {
        at::from_blob(&buffer[buffered], {count / width}, at::dtype(tensor.type))
            .copy_(values.detach().view({-1}).narrow(0, done / width, count / width));
      }
      buffered += count;
    }
  }
  flush();
}

// At most this much of a file is metadata and padding.
std::int64_t overhead_bytes(const std::vector<LogicalTensor>& tensors) {
  return 65536 + 4096 * std::ssize(tensors);
}

// A quota shows only when one writes, and on NFS only when one flushes.
void require_writable(const std::filesystem::path& path, std::int64_t bytes) {
  File trial(path, File::Mode::kCreate);
  std::filesystem::remove(path);
  trial.write_at(0, std::vector<std::byte>(bytes));
  trial.sync();
}

}  // namespace

TensorFileWriter::TensorFileWriter(Group& group, std::filesystem::path path,
                                   const std::vector<LogicalTensor>& tensors, const Attributes& attributes)
    : group_(group), path_(std::move(path)), temporary_(path_.string() + ".tmp") {
  const std::string doing = "creating " + temporary_.string();
  const Activity activity(doing.c_str(), Activity::Kind::kSaving);
  // An error on one rank deadlocks HDF5's collective calls, which only the watchdog can end. So try first.
  if (group_.rank() == 0) {
    require_free_space(path_, file_bytes(tensors));
    require_writable(temporary_, overhead_bytes(tensors));
  }
  group_.barrier();
  {
    // HDF5's collectives bypass the group, so tell the watchdog that ranks wait for each other here.
    const Activity collective(doing.c_str(), Activity::Kind::kCommunication);
    index_ = create_hdf5_index(group_, std::filesystem::absolute(temporary_), tensors, attributes);
  }
  group_.barrier();  // HDF5 has set the file's length.
}

TensorFileWriter::~TensorFileWriter() {
  std::error_code ignored;
  if (group_.rank() == 0) std::filesystem::remove(temporary_, ignored);
}

void TensorFileWriter::write(const std::vector<LogicalTensor>& tensors) {
  std::multimap<std::int64_t, const LogicalTensor*> by_address;
  for (const LogicalTensor& tensor : tensors) {
    if (!tensor.replica) by_address.emplace(index_.tensors.at(tensor.name).address, &tensor);
  }
  PacedFile file(temporary_);
  std::vector<std::byte> buffer(kSlabBytes);
  for (const auto& [address, tensor] : by_address) {
    const StoredTensor& stored = index_.tensors.at(tensor->name);
    for_each_slab(*tensor, buffer, [&](std::int64_t offset, std::span<const std::byte> bytes) {
      add_shares(stored, offset, bytes, shares_);
      file.write_at(stored.address + offset, bytes);
    });
  }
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
    File file(temporary_, File::Mode::kUpdate);
    file.write_at(index_.checksums_address, std::as_bytes(std::span(checksums)));
    file.sync();
    rename_durably(temporary_, path_);
  }
  group_.barrier();
}

std::int64_t file_bytes(const std::vector<LogicalTensor>& tensors) {
  std::int64_t bytes = overhead_bytes(tensors);
  for (const LogicalTensor& tensor : tensors) bytes += StoredTensor{tensor.shape, tensor.type}.bytes();
  return bytes;
}

void require_free_space(const std::filesystem::path& path, std::int64_t bytes) {
  std::error_code error;
  const std::filesystem::space_info space =
      std::filesystem::space(std::filesystem::absolute(path).parent_path(), error);
  // Some network file systems report no size at all.
  if (error || space.capacity == 0 || std::cmp_greater_equal(space.available, bytes)) return;
  throw Error({{path},
               fmt::format("not enough free space: {:.1f} MB are needed and {:.1f} MB are free",
                           static_cast<double>(bytes) / 1e6, static_cast<double>(space.available) / 1e6),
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
