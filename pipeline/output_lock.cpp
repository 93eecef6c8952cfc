#include "pipeline/output_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/environment.h"
#include "base/error.h"
#include "base/log.h"
#include "base/threads.h"
#include "cluster/job.h"

namespace kgtrain {
namespace {

using namespace std::chrono_literals;

constexpr auto kRenewal = 2s;
constexpr auto kSilenceOfTheDead = 5 * kRenewal;
// Longer, since this holder is more likely alive, with its renewals queued behind a checkpoint.
constexpr auto kSilenceUnderKernelLock = 15 * kRenewal;
constexpr auto kPoll = 100ms;

File open_lock(const std::filesystem::path& output) {
  create_folder(output);
  const std::filesystem::path path = output / ".lock";
  const int created = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (created < 0) throw Error(errno_details(output, "write in the folder"));
  ::close(created);
  return {path, File::Mode::kUpdate};
}

[[noreturn]] void refuse(const std::filesystem::path& output, const std::string& holder) {
  const bool in_array = !environment_value("SLURM_ARRAY_JOB_ID").empty();
  throw InputError({{output},
                    fmt::format("another job is using this folder ({})", holder.substr(0, holder.find('\n'))),
                    in_array ? "give each task of an --array its own `output`"
                             : "wait for it, stop it, or set another `output`"});
}

enum class KernelLock { kOurs, kHeld, kUnsupported };

KernelLock try_kernel_lock(const File& file) {
  if (::flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0) return KernelLock::kOurs;
  return errno == EWOULDBLOCK ? KernelLock::kHeld : KernelLock::kUnsupported;
}

std::string on_this_host() { return fmt::format(" on {}\n", host_name()); }

// Returns the lock's file once its last holder is known to be gone, or has stopped renewing it.
File acquire(const std::filesystem::path& output) {
  File file = open_lock(output);
  const std::string found = read_file(file.path());
  for (auto waited = 0ms; true; waited += kPoll) {
    const KernelLock lock = try_kernel_lock(file);
    const std::string now = std::filesystem::exists(file.path()) ? read_file(file.path()) : "";
    if (!now.empty() && now != found) refuse(output, now);
    if (lock != KernelLock::kHeld && now.empty()) return file;
    if (lock == KernelLock::kOurs && now.find(on_this_host()) != std::string::npos) return file;
    if (waited == 0ms)
      log_info(fmt::format("checking whether the last job in {} is still alive", output.string()));
    if (waited >= (lock == KernelLock::kHeld ? kSilenceUnderKernelLock : kSilenceOfTheDead)) break;
    std::this_thread::sleep_for(kPoll);
  }
  log_warning(fmt::format("taking over {}, whose holder ({}) has stopped renewing it", file.path().string(),
                          found.substr(0, found.find('\n'))));
  // A new file sheds the old one's kernel lock, and tells a holder that wakes up that it has lost.
  remove_path(file.path());
  File fresh = open_lock(output);
  if (try_kernel_lock(fresh) == KernelLock::kHeld) refuse(output, "it took the lock over first");
  return fresh;
}

bool write_holder(const File& file, const std::string& holder, std::int64_t renewals) {
  const std::string text = fmt::format("{}{:012}\n", holder, renewals);
  return ::pwrite(file.descriptor(), text.data(), text.size(), 0) == std::ssize(text);
}

bool was_taken_over(const File& file) {
  struct stat own{}, named{};
  if (::fstat(file.descriptor(), &own) != 0) return errno == ESTALE;
  if (::stat(file.path().c_str(), &named) != 0) return errno == ENOENT;
  return own.st_ino != named.st_ino;
}

// At once and without the log, since every file in the folder is now another job's.
[[noreturn]] void leave_folder(const std::filesystem::path& lock) {
  const std::string line = fmt::format(
      "kgtrain: error: {}: this job has lost its lock, since the file was removed or another job took it "
      "over\n",
      printable(lock.string()));
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line.data(), line.size());
  ::_exit(static_cast<int>(ExitCode::kBadInput));
}

}  // namespace

OutputLock::OutputLock(const std::filesystem::path& output) : file_(acquire(output)) {
  const std::string holder = fmt::format("process {}{}", ::getpid(), on_this_host());
  if (::ftruncate(file_.descriptor(), 0) != 0 || !write_holder(file_, holder, 0)) {
    throw Error(errno_details(file_.path(), "write"));
  }
  // On NFS, other hosts see only what was flushed. The job's own writes report a failing disk.
  renewer_ = repeating_thread("kg-lock", kRenewal, [this, holder, renewals = std::int64_t{0}]() mutable {
    if (was_taken_over(file_)) leave_folder(file_.path());
    if (write_holder(file_, holder, ++renewals)) ::fdatasync(file_.descriptor());
  });
}

OutputLock::~OutputLock() {
  renewer_ = {};
  [[maybe_unused]] const int emptied = ::ftruncate(file_.descriptor(), 0);
}

}  // namespace kgtrain
