#include "launch/commands/status_command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <thread>

#include "monitor/web/run_status.h"

namespace kgtrain {

void status_command(const StatusOptions& options) {
  const bool redraws = options.watch && !options.json && ::isatty(STDOUT_FILENO) != 0;
  while (true) {
    const JsonLine status = read_run_status(options.output);
    fmt::print("{}{}", redraws ? "\x1b[H\x1b[J" : "",
               options.json ? json_text(status) + "\n" : status_text(status));
    if (!options.watch || status["state"] != "running") return;
    if (!options.json) fmt::print("\n");
    std::fflush(stdout);
    std::this_thread::sleep_for(std::chrono::seconds(2));
  }
}

}  // namespace kgtrain
