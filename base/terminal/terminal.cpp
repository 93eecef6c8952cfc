#include "base/terminal/terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "base/environment.h"

namespace kgtrain {
namespace {

// mpirun gives a rank a pipe as standard error and copies it to its own. Returns the latter, or -1.
int open_launchers_terminal() {
  const std::filesystem::path parent = "/proc/" + std::to_string(::getppid());
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink(parent / "exe", ignored).filename();
  const bool is_launcher = program == "prte" || program == "prterun" || program == "orterun";
  if (!is_launcher || !std::filesystem::is_fifo("/proc/self/fd/2", ignored) ||
      !std::filesystem::is_character_file(parent / "fd/2", ignored)) {
    return -1;
  }
  return ::open((parent / "fd/2").c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
}

}  // namespace

std::optional<int> terminal_columns() {
  if (environment_value("TERM") == "dumb") return std::nullopt;
  static const int terminal = ::isatty(STDERR_FILENO) != 0 ? STDERR_FILENO : open_launchers_terminal();
  winsize size{};
  if (::ioctl(terminal, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace kgtrain
