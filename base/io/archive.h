#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

struct archive;

namespace kgtrain {

// Steps through the regular files of a zip or (compressed) tar archive. It never writes to disk.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::filesystem::path path);

  // Moves to the next file; false after the last.
  bool next();
  const std::string& name() const { return name_; }
  std::int64_t size() const { return size_; }
  // Where the file's bytes start in the archive, if neither is compressed.
  std::int64_t offset() const { return offset_; }
  // The file's next `count` bytes, or as many as are left.
  std::string read(std::size_t count);

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::string name_;
  std::int64_t size_ = 0;
  std::int64_t offset_ = 0;
};

}  // namespace kgtrain
