// Makes its process a host with an NFS mount that has no locks, for the tensor files that are being written.
// As Linux's client does, it reads a page before it changes a part of it, and writes it back whole on fsync
// or close. It never revalidates a cached page.
//   NFS_PAGE_BYTES  the size of a page
//   NFS_WRITERS     a file that gets the line "PROCESS PAGE PATH" for each page written back

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <string>

namespace {

struct Page {
  std::string bytes;
  off_t changed_until = 0;  // 0 while it is clean.
};
using Pages = std::map<off_t, Page>;

std::recursive_mutex mutex;

off_t page_bytes() {
  const char* setting = std::getenv("NFS_PAGE_BYTES");
  return setting != nullptr ? std::stol(setting) : 4096;
}

std::string path_of(int descriptor) {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored);
}

// Null for a file that is not modelled.
Pages* cache_of(int descriptor) {
  static auto* const caches = new std::map<std::string, Pages>;
  const std::string path = path_of(descriptor);
  return path.ends_with(".h5.tmp") ? &(*caches)[path] : nullptr;
}

Page& cached_page(Pages& pages, int descriptor, off_t number) {
  Page& page = pages[number];
  if (page.bytes.empty()) {
    page.bytes.resize(page_bytes());
    ::syscall(SYS_pread64, descriptor, page.bytes.data(), page.bytes.size(), number * page_bytes());
  }
  return page;
}

// Calls visit(page, offset in it, bytes done, bytes to do) for each page of a range.
template <class Visit>
void for_each_page(Pages& pages, int descriptor, off_t offset, off_t count, const Visit& visit) {
  for (off_t done = 0; done < count;) {
    const off_t within = (offset + done) % page_bytes();
    const off_t part = std::min(count - done, page_bytes() - within);
    visit(cached_page(pages, descriptor, (offset + done) / page_bytes()), within, done, part);
    done += part;
  }
}

off_t size_on_server(int descriptor) {
  struct stat status{};
  ::fstat(descriptor, &status);
  return status.st_size;
}

void write_back(int descriptor) {
  const std::scoped_lock lock(mutex);
  Pages* pages = cache_of(descriptor);
  if (pages == nullptr ||
      std::ranges::none_of(*pages, [](const auto& page) { return page.second.changed_until > 0; }))
    return;
  ::usleep(30'000);  // The network's delay, in which other hosts read the pages as they were.
  std::string lines;
  for (auto& [number, page] : *pages) {
    if (page.changed_until == 0) continue;
    const off_t start = number * page_bytes();
    const off_t length = std::clamp(size_on_server(descriptor) - start, page.changed_until, page_bytes());
    ::syscall(SYS_pwrite64, descriptor, page.bytes.data(), length, start);
    page.changed_until = 0;
    lines += std::to_string(::getpid()) + " " + std::to_string(number) + " " + path_of(descriptor) + "\n";
  }
  if (const char* writers = std::getenv("NFS_WRITERS")) std::ofstream(writers, std::ios::app) << lines;
}

}  // namespace

extern "C" {

ssize_t pwrite(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  const std::scoped_lock lock(mutex);
  Pages* pages = cache_of(descriptor);
  if (pages == nullptr) return ::syscall(SYS_pwrite64, descriptor, bytes, count, offset);
  for_each_page(*pages, descriptor, offset, count, [&](Page& page, off_t within, off_t done, off_t part) {
    std::memcpy(&page.bytes[within], static_cast<const char*>(bytes) + done, part);
    page.changed_until = std::max(page.changed_until, within + part);
  });
  return count;
}

ssize_t pread(int descriptor, void* bytes, std::size_t count, off_t offset) {
  const std::scoped_lock lock(mutex);
  Pages* pages = cache_of(descriptor);
  if (pages == nullptr) return ::syscall(SYS_pread64, descriptor, bytes, count, offset);
  for_each_page(*pages, descriptor, offset, count, [&](Page& page, off_t within, off_t done, off_t part) {
    std::memcpy(static_cast<char*>(bytes) + done, &page.bytes[within], part);
  });
  return count;
}

ssize_t pwrite64(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  return pwrite(descriptor, bytes, count, offset);
}

ssize_t pread64(int descriptor, void* bytes, std::size_t count, off_t offset) {
  return pread(descriptor, bytes, count, offset);
}

int fsync(int descriptor) {
  write_back(descriptor);
  return 0;
}

int close(int descriptor) {
  write_back(descriptor);
  return static_cast<int>(::syscall(SYS_close, descriptor));
}

int posix_fadvise(int descriptor, off_t offset, off_t length, int advice) noexcept {
  const std::scoped_lock lock(mutex);
  if (Pages* pages = cache_of(descriptor); pages != nullptr && advice == POSIX_FADV_DONTNEED) {
    std::erase_if(*pages, [&](const auto& page) {
      return page.second.changed_until == 0 && (page.first + 1) * page_bytes() > offset &&
             page.first * page_bytes() < offset + length;
    });
  }
  return 0;
}

int posix_fadvise64(int descriptor, off_t offset, off_t length, int advice) noexcept {
  return posix_fadvise(descriptor, offset, length, advice);
}

// Under another name in C++, where `flock` is a struct too.
int refuse_lock(int descriptor, int operation) __asm__("flock");
int refuse_lock(int /*descriptor*/, int /*operation*/) {
  errno = ENOLCK;
  return -1;
}

}  // extern "C"
