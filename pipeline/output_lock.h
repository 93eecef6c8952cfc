#pragma once

#include <filesystem>
#include <thread>

#include "base/files.h"

namespace kgtrain {

// Keeps a second job out of a run's folder, which it creates. The kernel drops a dead job's lock, but NFSv3
// keeps a dead host's, and some cluster file systems have none. So the holder also keeps rewriting the file,
// and one that stops loses it. If it wakes up later, its process ends.
class OutputLock {
 public:
  // A live holder is an InputError that names it.
  explicit OutputLock(const std::filesystem::path& output);
  OutputLock(const OutputLock&) = delete;
  ~OutputLock();

 private:
  File file_;
  std::jthread renewer_;
};

}  // namespace kgtrain
