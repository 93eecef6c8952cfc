#include "launch/commands/status_command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <thread>

#include "launch/slurm/queue.h"
#include "monitor/web/run_status.h"

namespace kgtrain {
namespace {

// The last job's status, under what the queue knows of a later one.
JsonLine current_status(const std::filesystem::path& output) {
  JsonLine status{{"run", output.string()}, {"stages", JsonLine::array()}, {"ranks", JsonLine::array()}};
  if (std::filesystem::exists(output / kStatusFile)) {
    status = read_run_status(output);
    if (status["state"] == "running") return status;
  }
  const std::optional<QueueStatus> queue = queue_status(output);
  if (!queue) return read_run_status(output);
  status.update({{"state", queue->state}, {"reason", queue->reason}, {"slurm_job", queue->job}});
  status["ranks"] = JsonLine::array();
  return status;
}

}  // namespace

void status_command(const StatusOptions& options) {
  const bool redraws = options.watch && !options.json && ::isatty(STDOUT_FILENO) != 0;
  while (true) {
    const JsonLine status = current_status(options.output);
    fmt::print("{}{}", redraws ? "\x1b[H\x1b[J" : "",
               options.json ? json_text(status) + "\n" : status_text(status));
    const bool queued = status["state"] == "queued";
    if (!options.watch || (status["state"] != "running" && !queued)) return;
    if (!options.json) fmt::print("\n");
    std::fflush(stdout);
    // Each look at a queued job costs SLURM's controller a request.
    std::this_thread::sleep_for(std::chrono::seconds(queued ? 10 : 2));
  }
}

}  // namespace kgtrain
