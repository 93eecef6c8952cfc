#include "launch/slurm/submit_command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "launch/slurm/batch_script.h"
#include "pipeline/batch_warning.h"
#include "pipeline/run_agenda.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

// Its absolute path, so that `module load` cannot put another MPI's in its place; else the bare name.
std::string find_program(const std::string& name) {
  std::istringstream folders(environment_value("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path program = fs::absolute(fs::path(folder) / name);
    if (::access(program.c_str(), X_OK) == 0) return program;
  }
  return name;
}

void run_sbatch(const fs::path& script) {
  if (!run_program({"sbatch", script}, "submit from a login node of the cluster, or use --print")) {
    throw InputError(
        {{script}, "sbatch refused this script", "see its message above, and the `slurm:` settings"});
  }
}

}  // namespace

void submit_command(const SubmitOptions& options, const StageFactory& make) {
  const RunConfig config = load_run_config(options.config, options.overrides, make);
  if (!config.loop.checkpoint.enabled) {
    config.root.section("checkpoint")
        .reject("enabled", "a job that saves nothing would requeue for ever", "set it to true");
  }
  BatchJob job{.slurm = config.slurm,
               .nodes = options.nodes,
               .gpus_per_node = options.gpus_per_node,
               .time = options.time,
               .working_folder = fs::current_path(),
               .output = folder_key(config.output).parent_path(),
               .mpirun = find_program("mpirun"),
               .command = {fs::read_symlink("/proc/self/exe"), "run", fs::absolute(options.config)}};
  job.command.insert(job.command.end(), options.overrides.begin(), options.overrides.end());
  if (job.slurm.job_name.empty()) job.slurm.job_name = job.output.filename();
  const std::string script = batch_script(job);
  const bool on_gpus = job.gpus_per_node > 0 && config.device != "cpu";
  for (const ConfiguredStage& stage : config.stages) {
    const std::string warning = small_batch_warning(stage, job.nodes * ranks_per_node(job), on_gpus);
    if (!warning.empty()) log_warning(warning);
  }
  if (options.print) {
    fmt::print("{}", script);
    return;
  }

  // Errors should show now, not after hours in the queue.
  const RunScope scope = read_scope(config, {});
  prepare_stages(config, scope, read_provenances(config, scope));
  create_folder(job.output);
  const fs::path path = job.output / "job.sbatch";
  replace_file(path, script);
  run_sbatch(path);
  log_info(
      fmt::format("the script is {}, and its log will be {}", path.string(), batch_log(job.output).string()));
}

}  // namespace kgtrain
