#include "pipeline/array_task.h"

#include <fmt/format.h>

#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "monitor/web/run_status.h"

namespace kgtrain {
namespace {

constexpr const char* kArrayTaskFile = ".array-task";

// As SLURM writes it, such as 812_3; empty outside an array.
std::string array_task() {
  const std::string job = environment_value("SLURM_ARRAY_JOB_ID");
  return job.empty() ? "" : job + "_" + environment_value("SLURM_ARRAY_TASK_ID");
}

}  // namespace

void refuse_folder_of_sibling_task(const std::filesystem::path& output) {
  const std::string own = array_task();
  if (own.empty() || !std::filesystem::exists(output / kArrayTaskFile) ||
      !std::filesystem::exists(output / kStatusFile))
    return;
  const std::string other = read_file(output / kArrayTaskFile);
  if (other == own || !other.starts_with(own.substr(0, own.find('_') + 1))) return;
  // The lock refuses one that still runs.
  if (read_run_status(output).at("state") != "done") return;
  throw InputError(
      {{output},
       fmt::format("task {} of this job's --array has already finished the run in this folder", other),
       "give each task its own `output`, as in output=runs/try-$SLURM_ARRAY_TASK_ID"});
}

void note_array_task(const std::filesystem::path& output) {
  if (const std::string own = array_task(); !own.empty()) replace_file(output / kArrayTaskFile, own);
}

}  // namespace kgtrain
