#include "launch/slurm/batch_script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <regex>

#include "base/error.h"
#include "base/shell_word.h"

namespace kgtrain {
namespace {

// It reads the variables that the head of the script sets.
constexpr const char* kBody = R"script(
say() { echo "$(date '+%F %T') job $SLURM_JOB_ID: $*"; }

# Only this shell hears SLURM's warning. A launcher that is still starting would die of the signal, so it
# goes on once the ranks have said that they are up.
warned=0
trap 'warned=1' USR1 USR2
started=$output/.job-$SLURM_JOB_ID.started
touch -- "$started"
say "starting on $SLURM_JOB_NODELIST, after ${SLURM_RESTART_COUNT:-0} restarts"
"${launcher[@]}" "${command[@]}" &
job=$!
while kill -0 "$job" 2>/dev/null; do
  if ((warned)) && [[ $output/coordinator.json -nt $started ]]; then
    warned=0
    say "asking the ranks to save and stop"
    kill -USR1 "$job"
  fi
  sleep 0.5
done
wait "$job"
code=$?
# srun can exit 0 although it launched no task, so success needs the ranks' own word, from this attempt.
status=$output/status.json
if ((code == 0)) && { [[ $status -ot $started ]] || ! grep -qF '"state":"done"' -- "$status"; }; then
  say "the launcher exited with 0, but the ranks did not finish"
  code=1
fi
rm -f -- "$started"

# Failures count since the last orderly stop. Bad input (2) would only fail again.
failures_file=$output/.job-$SLURM_JOB_ID.failures
failures=$(($(cat -- "$failures_file" 2>/dev/null || echo 0) + 1))
rm -f -- "$failures_file"
if ((code == 0 || code == 2)); then
  say "ended with code $code"
  exit "$code"
elif ((code == 75)); then
  say "stopped with a checkpoint; requeueing"
elif ((failures <= max_failures)) && echo "$failures" >"$failures_file"; then
  say "failed with code $code; requeueing, $failures of $max_failures times"
else
  say "failed with code $code; giving up"
  exit "$code"
fi
scontrol requeue "$SLURM_JOB_ID"
exit "$code"
)script";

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
  std::smatch parts;
  if (!std::regex_match(time, parts,
                        std::regex(R"((?:(\d{1,6})-)?(\d{1,9})(?::(\d{1,9}))?(?::(\d{1,9}))?)"))) {
    throw InputError({.cause = fmt::format("--time: '{}' is not a time limit", time),
                      .remedy = "write it like 90 (minutes), 4:00:00 or 2-12 (days and hours)"});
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
  add("nodes", std::to_string(job.nodes));
  add("ntasks-per-node", std::to_string(ranks_per_node(job)));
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

std::string launcher_words(const BatchJob& job) {
  const std::int64_t ranks = ranks_per_node(job);
  if (job.slurm.launcher == "srun") {
    return fmt::format(
        "srun --mpi=pmix --kill-on-bad-exit=1 --ntasks-per-node={0} "
        "--cpus-per-task=\"${{SLURM_CPUS_PER_TASK:-$((SLURM_CPUS_ON_NODE / {0}))}}\"",
        ranks);
  }
  // Unbound, since mpirun would give each rank a single core; kgtrain shares out the node's.
  return fmt::format("{} -np {} --map-by ppr:{}:node --bind-to none", shell_word(job.mpirun),
                     job.nodes * ranks, ranks);
}

}  // namespace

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
  script += fmt::format("output={}\nmax_failures={}\nlauncher=({})\ncommand=({})\n", shell_word(job.output),
                        job.slurm.max_failures, launcher_words(job),
                        fmt::join(job.command | std::views::transform(shell_word), " "));
  return script + kBody;
}

}  // namespace kgtrain
