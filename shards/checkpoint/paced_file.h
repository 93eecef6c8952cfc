#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <span>

#include "base/files.h"
#include "shards/checkpoint/page_writers.h"

namespace kgtrain {

// Starts writeback as bytes are written, and limits how many are in flight. Otherwise they pile up
// in memory until a last flush so long that the watchdog could not tell it from a blocked one.
class PacedFile {
 public:
  explicit PacedFile(const std::filesystem::path& path) : file_(path, File::Mode::kUpdate) {}

  // Best in the order of their addresses.
  void write_at(std::int64_t address, std::span<const std::byte> bytes);
  void sync() { file_.sync(); }

 private:
  void write_back(ByteRange range, unsigned flags);

  File file_;
  ByteRange unsent_;
  std::int64_t unsent_bytes_ = 0;
  std::deque<ByteRange> under_way_;
};

}  // namespace kgtrain
