// Records what a disk would hold after a power cut: of a file its bytes at its last fsync, and of a folder
// its names at its last fsync. The record is in the folder POWER_CUT_DISK; tests/support/power_cut.py reads
// it.

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>

namespace {

namespace fs = std::filesystem;

// A link keeps the file's number from passing to another file.
void pin(const fs::path& file, const fs::path& disk, ino_t number) {
  std::error_code pinned_already;
  fs::create_hard_link(file, disk / ("pin-" + std::to_string(number)), pinned_already);
}

void record(const fs::path& path, const struct stat& status, const fs::path& disk) {
  const fs::path unfinished = disk / ("unfinished-" + std::to_string(::gettid()));
  // Two threads sync the run's folder, and the later listing must win.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (S_ISDIR(status.st_mode)) {
    std::ofstream listing(unfinished);
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      struct stat child{};
      if (::stat(entry.path().c_str(), &child) != 0) continue;
      pin(entry, disk, child.st_ino);
      listing << (S_ISDIR(child.st_mode) ? "folder " : "file ") << child.st_ino << " "
              << entry.path().filename().string() << "\n";
    }
  } else {
    pin(path, disk, status.st_ino);
    fs::copy_file(path, unfinished, fs::copy_options::overwrite_existing);
  }
  fs::rename(unfinished, disk / std::to_string(status.st_ino));
}

}  // namespace

extern "C" int fsync(int descriptor) {
  const char* disk = std::getenv("POWER_CUT_DISK");
  struct stat status{};
  if (disk != nullptr && ::fstat(descriptor, &status) == 0 && status.st_nlink > 0)
    record(fs::read_symlink("/proc/self/fd/" + std::to_string(descriptor)), status, disk);
  return 0;
}
