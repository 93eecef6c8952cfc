#pragma once

#include <filesystem>

namespace kgtrain {

// A folder of results that appears whole or not at all. Write in path(), and then commit().
class StagedFolder {
 public:
  // Clears away what a killed writer of `target` left.
  explicit StagedFolder(const std::filesystem::path& target);
  StagedFolder(const StagedFolder&) = delete;
  // Removes what was not committed.
  ~StagedFolder();

  const std::filesystem::path& path() const { return path_; }

  // A target that exists keeps its other files. It loses the entry `last`, without which it cannot be
  // loaded, before any is replaced, and gets it back last.
  void commit(const std::filesystem::path& last);

 private:
  std::filesystem::path target_;
  bool target_exists_;
  std::filesystem::path path_;
};

}  // namespace kgtrain
