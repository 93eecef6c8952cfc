#include "launch/slurm/submit_command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <regex>
#include <sstream>

#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/net/download.h"
#include "base/process.h"
#include "cluster/devices/gpus.h"
#include "launch/slurm/batch_script.h"
#include "launch/slurm/queue.h"
#include "pipeline/batch_warning.h"
#include "pipeline/stage_models.h"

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

// Returns the job's id.
std::string run_sbatch(const fs::path& script) {
  const std::optional<std::string> printed =
      program_output({"sbatch", script}, "submit from a login node of the cluster, or use --print");
  if (!printed) {
    throw InputError(
        {{script}, "sbatch refused this script", "see its message above, and the `slurm:` settings"});
  }
  fmt::print("{}", *printed);
  // With --parsable among the options, it prints the id alone.
  std::smatch found;
  return std::regex_search(*printed, found, std::regex(R"((?:^|batch job )(\d+))")) ? found[1].str() : "";
}

void refuse_array(const RunConfig& config) {
  constexpr const char* kCause = "the tasks of an --array would all write to one `output`";
  constexpr const char* kRemedy = "submit once for each run, with an `output` of its own";
  for (const std::string& option : config.slurm.options) {
    // sbatch takes any abbreviation that fits one option alone.
    const std::string name = option.substr(0, option.find('='));
    if (name.size() > 3 && std::string_view("--array").starts_with(name))
      config.root.section("slurm").reject("options", kCause, kRemedy);
  }
  if (!environment_value("SBATCH_ARRAY_INX").empty())
    throw InputError({.cause = fmt::format("SBATCH_ARRAY_INX is set, and {}", kCause), .remedy = kRemedy});
}

bool runs_on_gpus(const RunConfig& config, const BatchJob& job) {
  if (config.device != "auto") return config.device == "cuda";
  return job.gpus_per_node > 0 || std::ranges::any_of(config.slurm.options, [](const std::string& option) {
           return std::regex_search(option, std::regex("^--(gpus|gres=(.*,)?gpu)"));
         });
}

// A script that is only printed may be meant for another build.
void require_cuda_build(bool only_warn) {
  if (built_with_cuda()) return;
  const ErrorDetails problem{.cause = "the job would run on GPUs, but this kgtrain was built without CUDA",
                             .remedy = "put KGTRAIN_DEVICE=cuda before ./run, or set device=cpu"};
  if (!only_warn) throw InputError(problem);
  log_warning(describe(problem));
}

// Errors should show now, not after hours in the queue.
void check_run(const RunConfig& config, const BatchJob& job) try {
  const int ranks = static_cast<int>(ranks_per_node(job));
  // If two sizes in a row suit the shard groups, all do.
  for (const int nodes : {job.nodes.least, std::min(job.nodes.least + 1, job.nodes.most)})
    shard_group_size(config.layout,
                     static_cast<int>(std::min<std::int64_t>(nodes * ranks_per_node(job), INT_MAX)), ranks);
  const RunScope scope = read_scope(config, {});
  require_models(config, scope, Downloads::kRefused);
  check_stages(config, scope, read_provenances(config, scope));
} catch (const NotDownloaded& error) {
  throw error.with_remedy(config.fetch_remedy);
}

}  // namespace

void submit_command(const SubmitOptions& options, const StageFactory& make) {
  const RunConfig config = load_run_config(options.config, options.overrides, make);
  if (!config.loop.checkpoint.enabled) {
    config.root.section("checkpoint")
        .reject("enabled", "a job that saves nothing would requeue for ever", "set it to true");
  }
  refuse_array(config);
  BatchJob job{.slurm = config.slurm,
               .nodes = parse_node_range(options.nodes),
               .gpus_per_node = options.gpus_per_node,
               .time = options.time,
               .working_folder = fs::current_path(),
               .output = folder_key(config.output).parent_path(),
               .mpirun = find_program("mpirun"),
               .command = {fs::read_symlink("/proc/self/exe"), "run", fs::absolute(options.config)}};
  job.command.insert(job.command.end(), options.overrides.begin(), options.overrides.end());
  if (job.slurm.job_name.empty()) job.slurm.job_name = job.output.filename();
  const std::string script = batch_script(job);
  const bool on_gpus = runs_on_gpus(config, job);
  if (on_gpus) require_cuda_build(options.print);
  for (const ConfiguredStage& stage : config.stages) {
    const std::string warning = small_batch_warning(stage, job.nodes.most * ranks_per_node(job), on_gpus);
    if (!warning.empty()) log_warning(warning);
  }
  if (options.print) {
    fmt::print("{}", script);
    return;
  }

  check_run(config, job);
  create_folder(job.output);
  const fs::path path = job.output / "job.sbatch";
  replace_file(path, script);
  if (const std::string id = run_sbatch(path); !id.empty()) note_submitted(job.output, id);
  log_info(
      fmt::format("the script is {}, and its log will be {}", path.string(), batch_log(job.output).string()));
}

}  // namespace kgtrain
