#include "launch/slurm/queue.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/process.h"
#include "launch/slurm/batch_script.h"
#include "monitor/logs/run_files.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// The batch script writes it again at each start, so a status.json that is older is an earlier attempt's.
constexpr const char* kJobIdFile = "job.id";

std::string recorded_job(const std::filesystem::path& output) {
  const std::filesystem::path file = output / kJobIdFile;
  return std::filesystem::exists(file) ? std::string(trimmed(read_file(file))) : "";
}

// "STATE REASON", or "" for a job that has ended. Empty if SLURM cannot be asked from here.
std::optional<std::string> ask_squeue(const std::string& job) try {
  // For a single id that it has forgotten, squeue fails as it does without a controller. For a list it does
  // not.
  return program_output({"squeue", "--noheader", "--format=%T %r", fmt::format("--jobs={0},{0}", job)}, "");
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

void note_submitted(const std::filesystem::path& output, const std::string& job) {
  if (recorded_job(output) != job)
    replace_file(output / kJobIdFile, job + "\n");  // Else it has started already.
}

std::optional<QueueStatus> queue_status(const std::filesystem::path& output) {
  const std::string job = recorded_job(output);
  if (job.empty() || job.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  const bool has_reported = std::filesystem::exists(output / kStatusFile) &&
                            std::filesystem::last_write_time(output / kStatusFile) >=
                                std::filesystem::last_write_time(output / kJobIdFile);
  const std::optional<std::string> answer = ask_squeue(job);
  if (answer && answer->starts_with("PENDING ")) {
    const std::string_view reason = trimmed(std::string_view(*answer).substr(8, answer->find('\n') - 8));
    return QueueStatus{job, "queued", fmt::format("SLURM job {} waits in the queue ({})", job, reason)};
  }
  if (has_reported) return std::nullopt;
  if (!answer)
    return QueueStatus{job, "queued",
                       fmt::format("SLURM job {} has not reported yet, and squeue cannot be asked", job)};
  if (!answer->empty()) return QueueStatus{job, "queued", fmt::format("SLURM job {} is starting", job)};
  return QueueStatus{job, "failed",
                     fmt::format("SLURM job {} was cancelled or ended before its first stage; see {}", job,
                                 batch_log(output).string())};
}

}  // namespace kgtrain
