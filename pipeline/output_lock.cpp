#include "pipeline/output_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.h"
#include "base/log.h"
#include "base/threads.h"
#include "cluster/job.h"

namespace kgtrain {
namespace {

using namespace std::chrono_literals;

constexpr auto kRenewal = 2s;
constexpr auto kSilenceOfTheDead = 5 * kRenewal;
// A killed job's lock lasts until the kernel has freed its memory.
constexpr auto kTimeToDie = 2s;
constexpr auto kPoll = 100ms;

File open_lock(const std::filesystem::path& output) {
  create_folder(output);
  const std::filesystem::path path = output / ".lock";
  const int created = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (created < 0) throw Error(errno_details(output, "write in the folder"));
  ::close(created);
  return {path, File::Mode::kUpdate};
}

[[noreturn]] void refuse(const std::filesystem::path& lock) {
  const std::string holder = read_file(lock);
  throw InputError({{lock.parent_path()},
                    fmt::format("another job is using this folder ({})", holder.substr(0, holder.find('\n'))),
                    "wait for it, stop it, or set another `output`"});
}

// False if the file system has no locks.
bool take_kernel_lock(const File& file) {
  for (auto waited = 0ms; ::flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0; waited += kPoll) {
    if (errno != EWOULDBLOCK) return false;
    if (waited >= kTimeToDie) refuse(file.path());
    std::this_thread::sleep_for(kPoll);
  }
  return true;
}

bool write_holder(const File& file, const std::string& holder, std::int64_t renewals) {
  const std::string text = fmt::format("{}{:012}\n", holder, renewals);
  return ::pwrite(file.descriptor(), text.data(), text.size(), 0) == std::ssize(text);
}

}  // namespace

OutputLock::OutputLock(const std::filesystem::path& output) : file_(open_lock(output)) {
  const bool locked = take_kernel_lock(file_);
  const std::string here = fmt::format(" on {}\n", host_name());
  const std::string found = read_file(file_.path());
  if (!found.empty() && (!locked || found.find(here) == std::string::npos)) {
    log_info(fmt::format("checking whether the last job in {} is still alive", output.string()));
    for (auto waited = 0ms; waited < kSilenceOfTheDead; waited += kPoll) {
      std::this_thread::sleep_for(kPoll);
      const std::string now = read_file(file_.path());
      if (now.empty()) break;
      if (now != found) refuse(file_.path());
    }
  }

  const std::string holder = fmt::format("process {}{}", ::getpid(), here);
  if (::ftruncate(file_.descriptor(), 0) != 0 || !write_holder(file_, holder, 0)) {
    throw Error(errno_details(file_.path(), "write"));
  }
  // On NFS, other hosts see only what was flushed. The job's own writes report a failing disk.
  renewer_ = repeating_thread("kg-lock", kRenewal, [this, holder, renewals = std::int64_t{0}]() mutable {
    if (write_holder(file_, holder, ++renewals)) ::fdatasync(file_.descriptor());
  });
}

OutputLock::~OutputLock() {
  renewer_ = {};
  [[maybe_unused]] const int emptied = ::ftruncate(file_.descriptor(), 0);
}

}  // namespace kgtrain
