#include "launch/slurm/batch_script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <regex>

#include "base/error.h"
#include "base/shell_word.h"
#include "cluster/launcher.h"
#include "launch/slurm/batch_script_body.h"

namespace kgtrain {
namespace {

std::string replaced(const std::string& text, char letter, std::string_view by) {
  std::string result;
  for (const char& each : text) result += each == letter ? by : std::string_view(&each, 1);
  return result;
}

std::string directive(const std::string& option) {
  if (std::ranges::any_of(option, [](unsigned char letter) { return std::iscntrl(letter) != 0; })) {
    throw InputError({.cause = fmt::format("sbatch cannot take the control character in '{}'", option),
                      .remedy = "remove it"});
  }
  const std::size_t equals = option.find('=');
  if (is_plain_word(option)) return fmt::format("#SBATCH {}\n", option);
  if (equals == std::string::npos || !is_plain_word(option.substr(0, equals))) {
    throw InputError({.cause = fmt::format("slurm.options: '{}' is not one option", option),
                      .remedy = "write each like --constraint=a100"});
  }
  const std::string value = replaced(replaced(option.substr(equals + 1), '\\', R"(\\)"), '"', R"(\")");
  return fmt::format("#SBATCH {}=\"{}\"\n", option.substr(0, equals), value);
}

// sbatch expands % in a log's path, unless the path has a backslash: then it drops one of each pair.
std::string log_pattern(const std::string& path) {
  return path.find('\\') == std::string::npos ? replaced(path, '%', "%%") : replaced(path, '\\', R"(\\)");
}

// In sbatch's forms: M, M:S, H:M:S, D-H, D-H:M and D-H:M:S. 0 is no limit.
std::int64_t seconds_of(const std::string& time) {
  if (std::regex_match(time, std::regex("unlimited|infinite", std::regex::icase))) return 0;
  std::smatch parts;
  if (!std::regex_match(time, parts,
                        std::regex(R"((?:(\d{1,6})-)?(\d{1,9})(?::(\d{1,9}))?(?::(\d{1,9}))?)"))) {
    throw InputError({.cause = fmt::format("--time: '{}' is not a time limit", time),
                      .remedy = "write it like 90 (minutes), 4:00:00, 2-12 (days and hours) or UNLIMITED"});
  }
  const auto number = [&](int part) -> std::int64_t {
    return parts[part].matched ? std::stoll(parts[part]) : 0;
  };
  if (!parts[1].matched && !parts[4].matched) return number(2) * 60 + number(3);
  return ((number(1) * 24 + number(2)) * 60 + number(3)) * 60 + number(4);
}

std::vector<std::string> sbatch_options(const BatchJob& job) {
  const SlurmSettings& slurm = job.slurm;
  const std::int64_t limit = job.time.empty() ? 0 : seconds_of(job.time);
  const std::int64_t margin =
      limit > 0 ? std::clamp<std::int64_t>(limit / 4, 1, slurm.save_margin_s) : slurm.save_margin_s;
  std::vector<std::string> options;
  const auto add = [&](const char* name, const std::string& value) {
    if (!value.empty() && value != "0") options.push_back(fmt::format("--{}={}", name, value));
  };
  add("job-name", slurm.job_name);
  add("nodes", job.nodes.least == job.nodes.most ? std::to_string(job.nodes.least)
                                                 : fmt::format("{}-{}", job.nodes.least, job.nodes.most));
  if (job.nodes.least == job.nodes.most) {
    add("ntasks-per-node", std::to_string(ranks_per_node(job)));
  } else {
    // From --ntasks-per-node SLURM would derive a count of tasks, and with it grant only the fewest nodes.
    add("mincpus", std::to_string(ranks_per_node(job) * std::max<std::int64_t>(slurm.cpus_per_rank, 1)));
  }
  // By node: --gpus-per-task would hide the ranks' GPUs from each other's NCCL.
  add("gpus-per-node", std::to_string(job.gpus_per_node));
  add("cpus-per-task", std::to_string(slurm.cpus_per_rank));
  if (slurm.cpus_per_rank == 0) options.emplace_back("--exclusive");
  if (!job.time.empty()) options.push_back("--time=" + job.time);
  add("partition", slurm.partition);
  add("account", slurm.account);
  add("qos", slurm.qos);
  if (!slurm.memory.empty()) options.push_back("--mem=" + slurm.memory);
  add("output", log_pattern(batch_log(job.output)));
  add("open-mode", "append");
  add("signal", fmt::format("B:USR1@{}", margin));
  options.emplace_back("--requeue");
  options.insert(options.end(), slurm.options.begin(), slurm.options.end());
  return options;
}

std::string srun_words(const std::string& total, std::int64_t ranks) {
  const MpiFamily mpi = mpi_family();
  // On a Cray the site's default is the right one.
  const char* plugin = mpi == MpiFamily::kOpenMpi ? " --mpi=pmix"
                       : mpi == MpiFamily::kMpich ? " --mpi=pmi2"
                                                  : "";
  return fmt::format(
      "srun{0} --kill-on-bad-exit=1 --ntasks={1} --ntasks-per-node={2} "
      "--cpus-per-task=\"${{SLURM_CPUS_PER_TASK:-$((SLURM_CPUS_ON_NODE / {2}))}}\"",
      plugin, total, ranks);
}

std::string launcher_words(const BatchJob& job) {
  const std::int64_t ranks = ranks_per_node(job);
  const std::string total = job.nodes.least == job.nodes.most
                                ? std::to_string(job.nodes.least * ranks)
                                : fmt::format("$((SLURM_JOB_NUM_NODES * {}))", ranks);
  if (job.slurm.launcher == "srun") return srun_words(total, ranks);
  if (mpi_family() != MpiFamily::kOpenMpi)
    return fmt::format("{} -np {} -ppn {}", shell_word(job.mpirun), total, ranks);
  // Unbound, since mpirun would give each rank a single core; kgtrain shares out the node's.
  return fmt::format("{} -np {} --map-by ppr:{}:node --bind-to none", shell_word(job.mpirun), total, ranks);
}

}  // namespace

NodeRange parse_node_range(const std::string& text) {
  std::smatch parts;
  if (std::regex_match(text, parts, std::regex(R"((\d{1,6})(?:-(\d{1,6}))?)"))) {
    const NodeRange range{std::stoi(parts[1]), std::stoi(parts[parts[2].matched ? 2 : 1])};
    if (1 <= range.least && range.least <= range.most) return range;
  }
  throw InputError({.cause = fmt::format("--nodes: '{}' is not a number of nodes, or a range of them", text),
                    .remedy = "write it like 4, or 2-4 for a job that can go on with fewer"});
}

std::int64_t ranks_per_node(const BatchJob& job) {
  return job.slurm.ranks_per_node > 0 ? job.slurm.ranks_per_node : std::max(job.gpus_per_node, 1);
}

std::filesystem::path batch_log(const std::filesystem::path& output) { return output / "slurm.log"; }

std::string batch_script(const BatchJob& job) {
  std::string script = "#!/bin/bash\n";
  for (const std::string& option : sbatch_options(job)) script += directive(option);
  script += fmt::format("\ncd -- {} || exit 2\n", shell_word(job.working_folder));
  for (const std::string& line : job.slurm.setup) script += line + "\n";
  script += "set +eu\n\n";
  std::vector<std::string> command = job.slurm.container;
  command.insert(command.end(), job.command.begin(), job.command.end());
  script += fmt::format("output={}\nmax_failures={}\n", shell_word(job.output), job.slurm.max_failures);
  script += fmt::format("launcher=({})\ncommand=({})\n", launcher_words(job),
                        fmt::join(command | std::views::transform(shell_word), " "));
  if (job.slurm.launcher == "mpirun" && mpi_family() == MpiFamily::kOpenMpi) script += kShieldOpenMpiDaemons;
  return script + kBatchScriptBody;
}

}  // namespace kgtrain
