#include "shards/checkpoint/paced_file.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "base/error.h"
#include "cluster/activity.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kWriteBackBytes = std::int64_t{16} << 20;
constexpr std::size_t kWriteBacksUnderWay = 8;

}  // namespace

void PacedFile::write_at(std::int64_t address, std::span<const std::byte> bytes) {
  file_.write_at(address, bytes);
  note_progress();
  if (unsent_bytes_ == 0) unsent_ = {address, address};
  unsent_ = {std::min(unsent_.begin, address), std::max(unsent_.end, address + std::ssize(bytes))};
  unsent_bytes_ += std::ssize(bytes);
  if (unsent_bytes_ < kWriteBackBytes) return;
  write_back(under_way_.emplace_back(unsent_), SYNC_FILE_RANGE_WRITE);
  unsent_bytes_ = 0;
  if (under_way_.size() <= kWriteBacksUnderWay) return;
  write_back(under_way_.front(), SYNC_FILE_RANGE_WAIT_BEFORE);
  under_way_.pop_front();
}

void PacedFile::write_back(ByteRange range, unsigned flags) {
  if (::sync_file_range(file_.descriptor(), range.begin, range.size(), flags) == 0) return;
  // The kernel reports a lost write only once, so fsync would not. Other errors mean "not supported".
  if (errno == EIO || errno == ENOSPC || errno == EDQUOT) throw Error(errno_details(file_.path(), "write"));
}

}  // namespace kgtrain
