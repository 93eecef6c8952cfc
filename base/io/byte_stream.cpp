#include "base/io/byte_stream.h"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "base/io/utf8.h"

namespace kgtrain {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{1} << 16;

class FileBytes : public ByteStream {
 public:
  explicit FileBytes(const std::filesystem::path& path) : path_(path) {
    if (path != "-") file_.emplace(path, File::Mode::kRead);
  }

  std::size_t read(std::span<char> buffer) override {
    std::size_t filled = 0;
    // A terminal reports its end once, and would wait for more if asked again.
    while (filled < buffer.size() && !ended_) {
      const ssize_t count =
          ::read(file_ ? file_->descriptor() : STDIN_FILENO, &buffer[filled], buffer.size() - filled);
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) throw InputError(errno_details(path_, "read"));
      ended_ = count == 0;
      filled += count;
    }
    return filled;
  }

 private:
  std::filesystem::path path_;
  std::optional<File> file_;
  bool ended_ = false;
};

class JoinedBytes : public ByteStream {
 public:
  JoinedBytes(std::string head, std::unique_ptr<ByteStream> rest)
      : head_(std::move(head)), rest_(std::move(rest)) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = head_.copy(buffer.data(), buffer.size(), position_);
    position_ += count;
    return rest_ ? count + rest_->read(buffer.subspan(count)) : count;
  }

 private:
  std::string head_;
  std::size_t position_ = 0;
  std::unique_ptr<ByteStream> rest_;
};

// Reads every member of a gzip stream: `cat a.gz b.gz` is one file.
class GunzippedBytes : public ByteStream {
 public:
  GunzippedBytes(std::unique_ptr<ByteStream> source, std::filesystem::path name)
      : source_(std::move(source)), name_(std::move(name)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  GunzippedBytes(const GunzippedBytes&) = delete;
  ~GunzippedBytes() override { inflateEnd(&stream_); }

  std::size_t read(std::span<char> buffer) override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    while (stream_.avail_out > 0 && has_input()) {
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) fail("the gzip data is damaged");
      inside_member_ = status == Z_OK;
      if (!inside_member_) inflateReset(&stream_);
    }
    return buffer.size() - stream_.avail_out;
  }

 private:
  bool has_input() {
    if (stream_.avail_in > 0) return true;
    stream_.avail_in = source_->read(input_);
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    if (stream_.avail_in == 0 && inside_member_) fail("the gzip data is cut short");
    return stream_.avail_in > 0;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError({.where = {name_}, .cause = cause, .remedy = "copy or download the file again"});
  }

  std::unique_ptr<ByteStream> source_;
  std::filesystem::path name_;
  std::vector<char> input_ = std::vector<char>(kPieceBytes);
  z_stream stream_{};
  bool inside_member_ = false;
};

// A cut or unpaired unit becomes a byte that UTF-8 never has, so that the line's reader reports it.
class Utf16Text : public ByteStream {
 public:
  Utf16Text(std::unique_ptr<ByteStream> source, bool big_endian)
      : source_(std::move(source)), big_endian_(big_endian) {}

  std::size_t read(std::span<char> buffer) override {
    while (text_.size() < buffer.size() && !ended_) convert_piece();
    const std::size_t count = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, count);
    return count;
  }

 private:
  void convert_piece() {
    std::vector<char> piece(kPieceBytes);
    const std::size_t count = source_->read(piece);
    for (std::size_t at = 0; at + 1 < count; at += 2) {
      const auto first = static_cast<unsigned char>(piece[at]);
      const auto second = static_cast<unsigned char>(piece[at + 1]);
      convert(big_endian_ ? first << 8 | second : second << 8 | first);
    }
    ended_ = count < piece.size();
    if (ended_ && (count % 2 != 0 || high_surrogate_ != 0)) text_ += '\xff';
  }

  void convert(char32_t unit) {
    const char32_t high = std::exchange(high_surrogate_, 0);
    const bool is_low = (unit & 0xfc00) == 0xdc00;
    if ((high != 0) != is_low) text_ += '\xff';
    if ((unit & 0xfc00) == 0xd800) {
      high_surrogate_ = unit;
    } else if (!is_low) {
      append_utf8(text_, unit);
    } else if (high != 0) {
      append_utf8(text_, 0x10000 + ((high & 0x3ff) << 10) + (unit & 0x3ff));
    }
  }

  std::unique_ptr<ByteStream> source_;
  bool big_endian_;
  bool ended_ = false;
  char32_t high_surrogate_ = 0;
  std::string text_;
};

std::string read_head(ByteStream& bytes) {
  std::string head(4, '\0');
  head.resize(bytes.read(head));
  return head;
}

}  // namespace

std::unique_ptr<ByteStream> open_bytes(const std::filesystem::path& path) {
  return std::make_unique<FileBytes>(path);
}

std::unique_ptr<ByteStream> bytes_after(std::string head, std::unique_ptr<ByteStream> rest) {
  return std::make_unique<JoinedBytes>(std::move(head), std::move(rest));
}

std::unique_ptr<ByteStream> decoded_text(std::unique_ptr<ByteStream> bytes,
                                         const std::filesystem::path& name) {
  std::string head = read_head(*bytes);
  if (head.starts_with("\x1f\x8b")) {
    bytes = std::make_unique<GunzippedBytes>(bytes_after(head, std::move(bytes)), name);
    head = read_head(*bytes);
  }
  if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff")) {
    return std::make_unique<Utf16Text>(bytes_after(head.substr(2), std::move(bytes)), head[0] == '\xfe');
  }
  // Without a mark, UTF-16 shows itself by a zero in every other byte.
  const auto zero = [&](int index) { return head[index] == '\0'; };
  if (head.size() == 4 && zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3)) {
    return std::make_unique<Utf16Text>(bytes_after(head, std::move(bytes)), zero(0));
  }
  return bytes_after(head.starts_with("\xef\xbb\xbf") ? head.substr(3) : head, std::move(bytes));
}

}  // namespace kgtrain
