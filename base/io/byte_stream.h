#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace kgtrain {

// Bytes that are read once, from the start, so that pipes work too.
class ByteStream {
 public:
  virtual ~ByteStream() = default;
  // Fills `buffer` and returns its size, or fewer only at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

// "-" is standard input.
std::unique_ptr<ByteStream> open_bytes(const std::filesystem::path& path);

// `head`, and then `rest` if there is one.
std::unique_ptr<ByteStream> bytes_after(std::string head, std::unique_ptr<ByteStream> rest = nullptr);

// The text in `bytes` as UTF-8, whether they are gzipped, UTF-16 or neither, without a byte order mark.
// Errors name `name`. It does not validate UTF-8.
std::unique_ptr<ByteStream> decoded_text(std::unique_ptr<ByteStream> bytes,
                                         const std::filesystem::path& name);

}  // namespace kgtrain
