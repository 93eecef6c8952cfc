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
  File temporary(path.string() + ".tmp", File::Mode::kCreate);
  temporary.write_at(0, std::as_bytes(std::span(bytes)));
  temporary.sync();
  rename_durably(temporary.path(), path);
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw Error(errno_details(to, "rename into place"));
  File(std::filesystem::absolute(to).parent_path(), File::Mode::kRead).sync();
}

void create_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) return;
  errno = error.value();
  throw Error(errno_details(folder, "create the folder"));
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
