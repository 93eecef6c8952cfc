#include "launch/command_files.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <thread>

#include "base/error.h"
#include "base/files.h"

namespace kgtrain {
namespace {

// Open MPI 5's mpirun reads a rank's output in pieces. If it reads a log line between two of them, it moves
// the unfinished line of the first to standard error (OpenPMIx, "Cross-process contamination of redirected
// outputs").
void wait_until_the_log_is_read() {
  std::error_code ignored;
  if (!std::filesystem::is_fifo("/dev/stderr", ignored)) return;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  int unread = 0;
  while (ioctl(STDERR_FILENO, FIONREAD, &unread) == 0 && unread > 0 &&
         std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  if (output.empty()) return;
  std::error_code ignored;
  if (std::filesystem::equivalent(input, output, ignored) || std::filesystem::is_directory(output)) {
    throw InputError({{output}, "the output would replace the input or a folder", "choose another --output"});
  }
  const std::filesystem::path folder = std::filesystem::absolute(output).parent_path();
  const bool exists = std::filesystem::exists(output);
  if (access((exists ? output : folder).c_str(), W_OK) != 0) throw InputError(errno_details(output, "write"));
}

void deliver(const std::string& lines, const std::filesystem::path& output) {
  // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
  const std::filesystem::file_status status = std::filesystem::symlink_status(output);
  if (!output.empty() && (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status)))
    return replace_file(output, lines);
  wait_until_the_log_is_read();
  std::FILE* stream = output.empty() ? stdout : std::fopen(output.c_str(), "w");
  const bool written = stream != nullptr &&
                       std::fwrite(lines.data(), 1, lines.size(), stream) == lines.size() &&
                       (stream == stdout ? std::fflush(stream) : std::fclose(stream)) == 0;
  if (!written) throw Error(errno_details(output.empty() ? "standard output" : output, "write"));
}

void require_one_reader(int ranks, const std::filesystem::path& input) {
  if (input != "-" || ranks == 1) return;
  throw InputError(
      {.cause = "standard input reaches only one of the ranks", .remedy = "give a file, or run one process"});
}

}  // namespace kgtrain
