#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kgtrain {

// An open file, read and written at offsets. Every failure throws with the path.
class File {
 public:
  enum class Mode { kRead, kUpdate, kCreate };  // kCreate truncates.

  // A file that cannot be opened for reading is an InputError.
  File(std::filesystem::path path, Mode mode);
  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  std::int64_t size() const;
  // Fills `bytes`, or throws.
  void read_at(std::int64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::int64_t offset, std::span<const std::byte> bytes);
  void sync();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }

 private:
  std::filesystem::path path_;
  int descriptor_;
};

std::string read_file(const std::filesystem::path& path);

// Replaces `path` so that a crash leaves the old bytes or the new, never a mix. Durable on return.
// The file keeps its permissions. One writer for each path.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

// A hidden name for what is to become `path`. No file of the user's has it, and it is the same each time, so
// that the next try clears away what a killed one left.
std::filesystem::path temporary_beside(const std::filesystem::path& path);

// Renames a file that is already synced, then syncs its folder so that the name lasts too.
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

// Creates the folder and its parents where they are missing. Durable on return.
void create_folder(const std::filesystem::path& folder);

// Empty if the folder's file system does not say, as some network ones do not.
std::optional<std::int64_t> free_bytes(const std::filesystem::path& folder);

// Removes a file, or a folder with all that is in it, if it is there.
void remove_path(const std::filesystem::path& path);

// Hexadecimal hashes that tell whether an input has changed.
std::string hash_of_bytes(std::string_view bytes);
std::string hash_of_file(const std::filesystem::path& path);

}  // namespace kgtrain
