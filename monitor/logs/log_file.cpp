#include "monitor/logs/log_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"

namespace kgtrain {

LogFile::LogFile(std::filesystem::path path)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw Error(errno_details(path_, "open for writing"));
}

LogFile::~LogFile() { ::close(descriptor_); }

void LogFile::append(std::string_view record) {
  const ssize_t written = ::write(descriptor_, record.data(), record.size());
  if (written == std::ssize(record)) return;
  if (written > 0 && ::ftruncate(descriptor_, ::lseek(descriptor_, 0, SEEK_END) - written) == 0)
    errno = ENOSPC;
  if (!warned_.exchange(true)) log_warning(describe(errno_details(path_, "write")) + "; it will have gaps");
}

void drop_cut_line(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return;
  const File file(path, File::Mode::kUpdate);
  std::int64_t whole = file.size();
  for (std::byte last{}; whole > 0; --whole) {
    file.read_at(whole - 1, {&last, 1});
    if (last == std::byte{'\n'}) break;
  }
  if (whole < file.size() && ::ftruncate(file.descriptor(), whole) != 0)
    throw Error(errno_details(path, "shorten"));
}

}  // namespace kgtrain
