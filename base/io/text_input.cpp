#include "base/io/text_input.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/io/utf8.h"

namespace kgtrain {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{1} << 18;

// Its name and what to do. Text can start as these do, so this counts only once the text has proved invalid.
std::pair<const char*, const char*> binary_format_of(std::string_view head) {
  constexpr const char *kExport = "export it as CSV or JSON Lines",
                       *kUnpack = "unpack it; only gzip is read as it is";
  for (const auto& [start, name, remedy] : std::initializer_list<std::array<const char*, 3>>{
           {"PAR1", "Parquet", kExport},
           {"ARROW1", "Arrow", kExport},
           {"\xff\xff\xff\xff", "an Arrow stream", kExport},
           {"\xd0\xcf\x11\xe0", "an Excel or Word file", kExport},
           {"SQLite format 3", "an SQLite database", kExport},
           {"\x89HDF", "HDF5", kExport},
           {"\x93NUMPY", "a NumPy array", kExport},
           {"\x80\x02", "a Python pickle", kExport},
           {"\x80\x03", "a Python pickle", kExport},
           {"\x80\x04", "a Python pickle", kExport},
           {"\x80\x05", "a Python pickle", kExport},
           {"%PDF", "PDF", kExport},
           {"$HDT", "HDT", "convert it to Turtle or N-Triples"},
           {"PK\x03\x04", "a zip archive or a workbook (.xlsx, .ods)",
            "unpack it, or export the sheet as CSV"},
           {"BZh", "bzip2", kUnpack},
           {"\xfd\x37zXZ", "xz", kUnpack},
           {"7z\xbc\xaf", "a 7z archive", kUnpack},
           {"\x28\xb5\x2f\xfd", "Zstandard", kUnpack}}) {
    if (head.starts_with(start)) return {name, remedy};
  }
  constexpr std::size_t kTarMark = 257;
  if (head.size() > kTarMark && head.substr(kTarMark).starts_with("ustar"))
    return {"a tar archive", "unpack it"};
  return {};
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& path)
    : LineReader(open_bytes(path), path == "-" ? "standard input" : path) {}

LineReader::LineReader(std::unique_ptr<ByteStream> bytes, std::filesystem::path name)
    : location_{std::move(name)}, text_(decoded_text(std::move(bytes), location_.file)) {
  refill();
  binary_format_ = binary_format_of(buffer_);
  if (buffer_.find('\n') == std::string::npos && buffer_.find('\r') != std::string::npos) line_end_ = '\r';
}

bool LineReader::refill() {
  buffer_.resize(kBufferBytes);
  buffer_.resize(text_->read(buffer_));
  position_ = 0;
  return !buffer_.empty();
}

bool LineReader::next(std::string& line) {
  line.clear();
  if (position_ == buffer_.size() && !refill()) return false;
  ++location_.line;
  do {
    const std::size_t end = buffer_.find(line_end_, position_);
    line.append(buffer_, position_, end - position_);
    if (end != std::string::npos) {
      position_ = end + 1;
      break;
    }
  } while (line.size() <= kMaxLineBytes && refill());
  while (line.ends_with('\r')) line.pop_back();
  // Files joined with `cat` keep their byte order marks.
  if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
  validate(line);
  return true;
}

bool LineReader::skip(std::int64_t lines) {
  while (lines > 0) {
    const std::size_t end = buffer_.find(line_end_, position_);
    if (end == std::string::npos) {
      if (!refill()) return false;
      continue;
    }
    position_ = end + 1;
    ++location_.line;
    --lines;
  }
  return true;
}

void LineReader::validate(const std::string& line) const {
  if (const auto [name, remedy] = binary_format_;
      name != nullptr && (line.find('\0') != std::string::npos || valid_utf8_prefix(line) < line.size())) {
    throw InputError({location_, fmt::format("this is not text: it is {}, which is not read", name), remedy});
  }
  if (line.find('\0') != std::string::npos) {
    throw InputError({.where = location_,
                      .cause = "this is not text: it has a zero byte",
                      .remedy = "give a text file, plain or gzipped; unpack other archives first"});
  }
  if (line.size() > kMaxLineBytes) {
    throw InputError({.where = location_,
                      .cause = fmt::format("the line is longer than {} MiB", kMaxLineBytes >> 20),
                      .remedy = "put one record on each line"});
  }
  if (const std::size_t valid = valid_utf8_prefix(line); valid < line.size()) {
    throw InputError({.where = location_,
                      .cause = fmt::format("invalid UTF-8 at byte {} of the line", valid + 1),
                      .remedy = "save the file as UTF-8"});
  }
}

std::string LineReader::rest() {
  std::string text;
  for (std::string line; next(line);) text.append(line).push_back('\n');
  return text;
}

std::string read_text(const std::filesystem::path& path) { return LineReader(path).rest(); }

}  // namespace kgtrain
