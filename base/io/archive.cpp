#include "base/io/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/files.h"

namespace kgtrain {
namespace {

constexpr std::size_t kArchiveBlockBytes = std::size_t{1} << 16;

}  // namespace

ArchiveReader::ArchiveReader(std::filesystem::path path)
    : path_(std::move(path)), archive_(archive_read_new(), archive_read_free) {
  const File for_a_plain_error_if_missing(path_, File::Mode::kRead);
  archive_read_support_filter_gzip(archive_.get());
  archive_read_support_filter_bzip2(archive_.get());
  archive_read_support_filter_xz(archive_.get());
  archive_read_support_format_tar(archive_.get());
  archive_read_support_format_zip_seekable(archive_.get());
  if (archive_read_open_filename(archive_.get(), path_.c_str(), kArchiveBlockBytes) != ARCHIVE_OK) fail();
}

bool ArchiveReader::next() {
  while (true) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return false;
    if (status < ARCHIVE_WARN) fail();
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) name = archive_entry_pathname_utf8(entry);
    name_ = name != nullptr ? name : "";
    size_ = archive_entry_size(entry);
    offset_ = archive_filter_bytes(archive_.get(), 0);
    return true;
  }
}

std::string ArchiveReader::read(std::size_t count) {
  std::string bytes;
  std::string piece(std::min(count, kArchiveBlockBytes), '\0');
  while (bytes.size() < count) {
    const la_ssize_t got =
        archive_read_data(archive_.get(), piece.data(), std::min(piece.size(), count - bytes.size()));
    if (got < 0) fail();
    if (got == 0) break;
    bytes.append(piece, 0, got);
  }
  return bytes;
}

void ArchiveReader::fail() const {
  const char* reason = archive_error_string(archive_.get());
  throw InputError(
      {.where = {path_},
       .cause = std::string("cannot read the archive: ") + (reason != nullptr ? reason : "damaged"),
       .remedy = "copy or download it again; it must be a zip or tar archive"});
}

}  // namespace kgtrain
