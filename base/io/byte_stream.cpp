#include "base/io/byte_stream.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/files.h"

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

// Converts UTF-16 to UTF-8. Invalid input becomes the byte 0xff, which UTF-8 never has, so that LineReader
// reports it with its line.
class Utf16Text : public ByteStream {
 public:
  // `encoding` is "UTF-16LE" or "UTF-16BE".
  Utf16Text(std::unique_ptr<ByteStream> source, const char* encoding) : source_(std::move(source)) {
    UErrorCode status = U_ZERO_ERROR;
    converter_.adoptInstead(ucnv_open(encoding, &status));
    ucnv_setToUCallBack(converter_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) throw Error({.cause = std::string("ICU failed: ") + u_errorName(status)});
  }

  std::size_t read(std::span<char> buffer) override {
    while (text_.size() < buffer.size() && !ended_) convert_piece();
    const std::size_t count = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, count);
    return count;
  }

 private:
  void convert_piece() {
    const std::size_t count = source_->read(piece_);
    ended_ = count < piece_.size();
    const char* next = piece_.data();
    while (!convert_until_error(next, piece_.data() + count)) text_ += '\xff';
  }

  // Advances `next` past what it converts, and past the invalid bytes if it returns false.
  bool convert_until_error(const char*& next, const char* end) {
    UErrorCode status = U_ZERO_ERROR;
    char16_t* written = units_.data();
    ucnv_toUnicode(converter_.getAlias(), &written, written + units_.size(), &next, end, nullptr,
                   static_cast<UBool>(ended_), &status);
    icu::UnicodeString(units_.data(), static_cast<std::int32_t>(written - units_.data())).toUTF8String(text_);
    return U_SUCCESS(status);
  }

  std::unique_ptr<ByteStream> source_;
  icu::LocalUConverterPointer converter_;
  std::vector<char> piece_ = std::vector<char>(kPieceBytes);
  std::vector<char16_t> units_ = std::vector<char16_t>(kPieceBytes);  // More than a piece can fill.
  std::string text_;
  bool ended_ = false;
};

// The byte order of UTF-16 that lacks a mark, as `iconv -t UTF-16LE` writes it; null for any other text. ICU
// finds only marks. Such a file starts with two Latin-1 characters, so every other byte is zero, which
// LineReader would refuse as UTF-8 anyway.
const char* unmarked_utf16(std::string_view head) {
  const auto zero = [&](int index) { return head[index] == '\0'; };
  if (head.size() < 4 || zero(0) == zero(1) || zero(0) != zero(2) || zero(1) != zero(3)) return nullptr;
  return zero(0) ? "UTF-16BE" : "UTF-16LE";
}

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
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_bytes = 0;
  const char* encoding =
      ucnv_detectUnicodeSignature(head.data(), static_cast<std::int32_t>(head.size()), &mark_bytes, &status);
  if (encoding == nullptr) encoding = unmarked_utf16(head);
  // ICU knows other marks too, but UTF-7's is ordinary ASCII, with which a UTF-8 file may start.
  const std::string_view found = encoding != nullptr ? encoding : "";
  const bool utf16 = found.starts_with("UTF-16");
  if (utf16 || found == "UTF-8") head.erase(0, mark_bytes);
  bytes = bytes_after(std::move(head), std::move(bytes));
  if (utf16) return std::make_unique<Utf16Text>(std::move(bytes), encoding);
  return bytes;
}

}  // namespace kgtrain
