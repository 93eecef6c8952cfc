#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/io/byte_stream.h"

namespace kgtrain {

// Some WebNLG files are a single line.
inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

// Streams the lines of a text file as people save it: gzipped whatever its name, UTF-8 or UTF-16, with or
// without a byte order mark, with LF, CRLF or CR line ends. "-" is standard input. Invalid text, an
// over-long line and a cut gzip stream are InputErrors.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path);
  // For text that is not a file of its own, such as a member of an archive.
  LineReader(std::unique_ptr<ByteStream> bytes, std::filesystem::path name);

  // Sets `line` to valid UTF-8 without its line end; false at the end. Blank lines are returned too.
  bool next(std::string& line);
  // Passes over lines without checking them; false if the text ends first.
  bool skip(std::int64_t lines);
  // Of the line last returned or skipped.
  const Location& location() const { return location_; }
  // The remaining lines, each ended by "\n".
  std::string rest();

 private:
  bool refill();
  void validate(const std::string& line) const;

  Location location_;
  std::unique_ptr<ByteStream> text_;
  std::string buffer_;
  std::size_t position_ = 0;
  char line_end_ = '\n';
  std::pair<const char*, const char*> binary_format_;  // What the first bytes suggest, and the remedy.
};

// What is wrong with a line, from code that does not know its place. The reader adds the file and the line.
struct BadLine : std::runtime_error {
  BadLine(const std::string& cause, const std::string& remedy) : std::runtime_error(cause + "; " + remedy) {}
};

// A whole text file, read as LineReader reads it.
std::string read_text(const std::filesystem::path& path);

}  // namespace kgtrain
