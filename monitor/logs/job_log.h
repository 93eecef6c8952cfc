#pragma once

#include <filesystem>
#include <string_view>

// Copies the log into the run's folder: job.log and events.jsonl from rank 0, and each rank's own file.
// It lasts until the process ends, since a failure is reported after all else has been unwound.
namespace kgtrain {

// From here on entries are kept. None is written before open_job_log(), so a refused job leaves no trace.
void begin_job_log(int rank);
void open_job_log(const std::filesystem::path& output);

// A line for this rank's own file alone.
void log_for_this_rank(std::string_view message);

}  // namespace kgtrain
