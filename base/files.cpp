#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <utility>
#include <vector>

#include "base/error.h"

namespace kgtrain {
namespace {

int open_flags(File::Mode mode) {
  if (mode == File::Mode::kRead) return O_RDONLY;
  return mode == File::Mode::kUpdate ? O_RDWR : O_RDWR | O_CREAT | O_TRUNC;
}

// Reads from the start to the end, so that pipes, which have no size, work too.
template <class Consumer>
void read_pieces(const std::filesystem::path& path, const Consumer& consume) {
  const File file(path, File::Mode::kRead);
  std::vector<char> piece(std::size_t{1} << 18);
  while (true) {
    const ssize_t count = ::read(file.descriptor(), piece.data(), piece.size());
    if (count == 0) return;
    if (count > 0) {
      consume(std::string_view(piece.data(), count));
    } else if (errno != EINTR) {
      throw InputError(errno_details(path, "read"));
    }
  }
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), open_flags(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ >= 0) return;
  if (mode == Mode::kRead) throw InputError(errno_details(path_, "open"));
  throw Error(errno_details(path_, "open for writing"));
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::int64_t File::size() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) throw Error(errno_details(path_, "get the size"));
  return status.st_size;
}

void File::read_at(std::int64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::pread(descriptor_, bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw Error(errno_details(path_, "read"));
    if (count == 0) {
      throw InputError({.where = {path_},
                        .cause = fmt::format("the file ends early, before byte {}", offset + 1),
                        .remedy = "copy or download it again"});
    }
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::write_at(std::int64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw Error(errno_details(path_, "write"));
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::sync() {
  if (::fsync(descriptor_) != 0) throw Error(errno_details(path_, "flush to disk"));
}

std::string read_file(const std::filesystem::path& path) {
  std::string bytes;
  read_pieces(path, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  const std::filesystem::path temporary = temporary_beside(path);
  std::error_code ignored;
  try {
    std::filesystem::remove(temporary, ignored);
    File file(temporary, File::Mode::kCreate);
    if (struct stat old{}; ::stat(path.c_str(), &old) == 0) {
      // Either may be refused: the owner to all but root, and both by a file system without them.
      [[maybe_unused]] const bool owned = ::fchown(file.descriptor(), old.st_uid, old.st_gid) == 0 ||
                                          ::fchown(file.descriptor(), -1, old.st_gid) == 0;
      ::fchmod(file.descriptor(), old.st_mode & ALLPERMS);
    }
    file.write_at(0, std::as_bytes(std::span(bytes)));
    file.sync();
    rename_durably(temporary, path);
  } catch (const Error& error) {
    std::filesystem::remove(temporary, ignored);
    std::string message = error.what();
    if (message.starts_with(temporary.string())) message.replace(0, temporary.string().size(), path);
    throw Error({.cause = message});
  }
}

std::filesystem::path temporary_beside(const std::filesystem::path& path) {
  return path.parent_path() / fmt::format(".kgtrain-{}.tmp", hash_of_bytes(path.filename().string()));
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw Error(errno_details(to, "rename into place"));
  File(std::filesystem::absolute(to).parent_path(), File::Mode::kRead).sync();
}

void create_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> parents;  // Those that get a new entry.
  for (auto each = std::filesystem::absolute(folder);
       each.has_relative_path() && !std::filesystem::exists(each, error);)
    parents.push_back(each = each.parent_path());
  std::filesystem::create_directories(folder, error);
  if (error) {
    errno = error.value();
    throw Error(errno_details(folder, "create the folder"));
  }
  // Else a power cut could take a new folder, with every synced file in it.
  for (const std::filesystem::path& parent : parents) {
    if (::access(parent.c_str(), R_OK) == 0) File(parent, File::Mode::kRead).sync();
  }
}

std::optional<std::int64_t> free_bytes(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::space_info space = std::filesystem::space(folder, error);
  if (error || space.capacity == 0) return std::nullopt;
  return static_cast<std::int64_t>(std::min<std::uintmax_t>(space.available, INT64_MAX));
}

void remove_path(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  if (!error) return;
  errno = error.value();
  throw Error(errno_details(path, "remove"));
}

std::string hash_of_bytes(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

std::string hash_of_file(const std::filesystem::path& path) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(state.get());
  read_pieces(path,
              [&](std::string_view piece) { XXH3_64bits_update(state.get(), piece.data(), piece.size()); });
  return fmt::format("{:016x}", XXH3_64bits_digest(state.get()));
}

}  // namespace kgtrain
