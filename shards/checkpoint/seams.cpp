#include "shards/checkpoint/seams.h"

#include <ATen/ops/from_blob.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <cstring>

#include "cluster/collectives/messages.h"

namespace kgtrain {
namespace {

struct PlacedPiece {
  ByteRange bytes;
  const Tensor* values = nullptr;
};

// Those that this rank saves, in the file's order.
std::vector<PlacedPiece> place_pieces(const FileIndex& index, const std::vector<LogicalTensor>& tensors) {
  std::vector<PlacedPiece> placed;
  for (const LogicalTensor& tensor : tensors) {
    if (tensor.replica) continue;
    for (const TensorPiece* piece : ordered_pieces(tensor)) {
      const std::int64_t width = piece->values.element_size();
      const std::int64_t begin = index.tensors.at(tensor.name).address + piece->offset * width;
      placed.push_back({{begin, begin + piece->values.numel() * width}, &piece->values});
    }
  }
  std::ranges::sort(placed, {}, [](const PlacedPiece& piece) { return piece.bytes.begin; });
  return placed;
}

void gather_bytes(const std::vector<PlacedPiece>& pieces, ByteRange range, std::span<std::byte> target) {
  auto piece = std::ranges::upper_bound(pieces, range.begin, {},
                                        [](const PlacedPiece& each) { return each.bytes.end; });
  for (; piece != pieces.end() && piece->bytes.begin < range.end; ++piece) {
    const std::int64_t begin = std::max(range.begin, piece->bytes.begin);
    const std::int64_t end = std::min(range.end, piece->bytes.end);
    copy_to_host(*piece->values, begin - piece->bytes.begin,
                 target.subspan(begin - range.begin, end - begin));
  }
}

}  // namespace

void copy_to_host(const Tensor& values, std::int64_t offset, std::span<std::byte> target) {
  const std::int64_t width = values.element_size();
  if (values.is_cpu()) {
    std::memcpy(target.data(), static_cast<const std::byte*>(values.const_data_ptr()) + offset,
                target.size());
    return;
  }
  // A page may end within an element.
  const std::int64_t first = offset / width;
  const Tensor part =
      values.detach().view({-1}).slice(0, first, (offset + std::ssize(target) + width - 1) / width);
  if (offset % width == 0 && part.nbytes() == target.size()) {
    at::from_blob(target.data(), part.sizes(), at::dtype(part.scalar_type())).copy_(part);
  } else {
    copy_to_host(part.cpu(), offset - first * width, target);
  }
}

Seams::Seams(Group& group, const FileIndex& index, const std::vector<LogicalTensor>& tensors) {
  if (group.size() == 1) return;
  const std::vector<PlacedPiece> pieces = place_pieces(index, tensors);
  std::vector<ByteRange> own(pieces.size()), all;
  std::ranges::transform(pieces, own.begin(), &PlacedPiece::bytes);
  all.reserve(index.tensors.size());
  for (const auto& [name, tensor] : index.tensors)
    all.push_back({tensor.address, tensor.address + tensor.bytes()});
  seams_ = find_seams(own, all, group.size());

  std::vector<std::vector<ByteRange>> ranges(group.size());
  std::vector<std::string> messages(group.size());
  std::string bytes;
  for (const auto& [range, writer] : seams_) {
    bytes.resize(range.size());
    gather_bytes(pieces, range, std::as_writable_bytes(std::span(bytes)));
    checksums_.push_back(libdeflate_crc32(0, bytes.data(), bytes.size()));
    if (writer == group.rank()) continue;
    handed_over_.push_back(range);
    ranges[writer].push_back(range);
    messages[writer] += bytes;
  }
  received_ = exchange_values(group, ranges);
  received_bytes_ = group.exchange(messages);
}

void Seams::write_own(PacedFile& file, std::int64_t address, std::span<const std::byte> bytes) const {
  const std::int64_t end = address + std::ssize(bytes);
  auto gap = std::ranges::upper_bound(handed_over_, address, {}, &ByteRange::end);
  for (std::int64_t from = address; from < end; ++gap) {
    const std::int64_t to = gap == handed_over_.end() ? end : std::min(end, gap->begin);
    if (to > from) file.write_at(from, bytes.subspan(from - address, to - from));
    if (to == end) return;
    from = gap->end;
  }
}

void Seams::write_received(PacedFile& file) const {
  auto range = received_.begin();
  for (const std::string& message : received_bytes_) {
    for (auto bytes = std::as_bytes(std::span(message)); !bytes.empty(); ++range) {
      file.write_at(range->begin, bytes.first(range->size()));
      bytes = bytes.subspan(range->size());
    }
  }
}

void Seams::verify(const std::filesystem::path& path) const {
  if (seams_.empty()) return;
  const File file(path, File::Mode::kRead);
  // This host's cached pages would hide what another host wrote over them. Then fetch them all at once.
  for (const int advice : {POSIX_FADV_DONTNEED, POSIX_FADV_WILLNEED}) {
    for (const Seam& seam : seams_)
      ::posix_fadvise(file.descriptor(), seam.bytes.begin / kPageBytes * kPageBytes, kPageBytes, advice);
  }
  std::vector<std::byte> bytes;
  for (std::size_t index = 0; index < seams_.size(); ++index) {
    const ByteRange& range = seams_[index].bytes;
    bytes.resize(range.size());
    file.read_at(range.begin, bytes);
    if (libdeflate_crc32(0, bytes.data(), bytes.size()) == checksums_[index]) continue;
    throw Error({{path},
                 fmt::format("bytes {} to {} read back differently from how they were written, so this file "
                             "system loses writes from several hosts",
                             range.begin, range.end),
                 "earlier checkpoints are kept; move `output` to another file system, or run on one host"});
  }
}

}  // namespace kgtrain
