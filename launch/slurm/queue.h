#pragma once

#include <filesystem>
#include <optional>
#include <string>

// What SLURM's queue knows of a run that its own files do not. `output` is the run's folder.
namespace kgtrain {

void note_submitted(const std::filesystem::path& output, const std::string& job);

struct QueueStatus {
  std::string job;
  std::string state;  // "queued", or "failed" if it has left the queue without starting its ranks.
  std::string reason;
};

// Empty if the run's own status tells the latest.
std::optional<QueueStatus> queue_status(const std::filesystem::path& output);

}  // namespace kgtrain
