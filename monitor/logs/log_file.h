#pragma once

#include <atomic>
#include <filesystem>
#include <string_view>

namespace kgtrain {

// A file that grows by whole records, from any thread. A failed write does not stop training: it is rolled
// back, with one warning.
class LogFile {
 public:
  // Creates it if it is missing.
  explicit LogFile(std::filesystem::path path);
  LogFile(const LogFile&) = delete;
  ~LogFile();

  void append(std::string_view record);

 private:
  std::filesystem::path path_;
  int descriptor_;
  std::atomic<bool> warned_{false};
};

// Removes a last line that a kill cut short, so that the next one does not run into it.
void drop_cut_line(const std::filesystem::path& path);

}  // namespace kgtrain
