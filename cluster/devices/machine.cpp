#include "cluster/devices/machine.h"

#include <fmt/format.h>
#include <mpi.h>
#include <nlohmann/json.hpp>
#include <sched.h>
#include <torch/version.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <limits>

#include "cluster/job.h"
#include "kernels/cpu_features.h"

namespace kgtrain {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gpu, uuid, name, bytes, has_bf16)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankFacts, host, cores, host_cores, core_quota, requested_threads,
                                   cpu_prefers_bf16, cuda_build, given_gpus, may_share_gpu, gpus)

namespace {

namespace fs = std::filesystem;

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

// 0 if the variable does not start with a number.
int leading_number(const char* variable) {
  const std::string text = environment_variable(variable).value_or("");
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// The file's first number or, with a label, the one after that word. Empty for "max" or a missing file.
std::optional<std::int64_t> read_number(const fs::path& file, const std::string& label = "") {
  std::ifstream stream(file);
  for (std::string word; word != label && stream >> word;) {
  }
  std::int64_t number = 0;
  return stream >> number ? std::optional(number) : std::nullopt;
}

// The folders of this process's control group and its ancestors: version 2's, and version 1's for
// `controller`.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream stream(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(stream, number, ':') &&
                                              std::getline(stream, controllers, ':') &&
                                              std::getline(stream, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
      continue;
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    folders.push_back(folder);
    for (const fs::path& name : fs::path(path).relative_path()) folders.push_back(folder /= name);
  }
  return folders;
}

std::vector<int> cores_of(pid_t process) {
  constexpr int kMostCores = 8192;
  std::vector<cpu_set_t> mask(kMostCores / CPU_SETSIZE);
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  std::vector<int> cores;
  if (sched_getaffinity(process, bytes, mask.data()) != 0) return cores;
  for (int core = 0; core < kMostCores; ++core) {
    if (CPU_ISSET_S(core, bytes, mask.data())) cores.push_back(core);
  }
  return cores;
}

RankFacts own_facts() {
  // mpirun and its daemons are not bound themselves. SLURM's step daemon may be outside the job's cores.
  const int allocated = leading_number("SLURM_CPUS_ON_NODE");
  return {.host = host_name(),
          .cores = cores_of(0),
          .host_cores = allocated > 0 ? allocated : static_cast<int>(cores_of(getppid()).size()),
          .core_quota = core_quota(),
          .requested_threads = leading_number("OMP_NUM_THREADS"),
          .cpu_prefers_bf16 = cpu_prefers_bf16(),
          .cuda_build = built_with_cuda(),
          .given_gpus = given_gpus(environment_variable),
          .may_share_gpu = leading_number("NCCL_MULTI_RANK_GPU_ENABLE") != 0,
          .gpus = visible_gpus()};
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code missing;
  std::vector<fs::path> entries(fs::directory_iterator(folder, missing), {});
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

std::vector<RankFacts> gather_rank_facts(Group& world) {
  std::vector<RankFacts> ranks;
  for (const std::string& facts : world.all_gather(nlohmann::json(own_facts()).dump())) {
    ranks.push_back(nlohmann::json::parse(facts).get<RankFacts>());
  }
  return ranks;
}

std::string library_versions() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string_view mpi = text.data();
  return fmt::format("LibTorch {}, {}{}{}", TORCH_VERSION, mpi.substr(0, mpi.find_first_of(",\n")),
                     built_with_cuda() ? ", " : "", cuda_versions());
}

std::int64_t available_host_bytes(const fs::path& root) {
  const std::optional<std::int64_t> kibibytes = read_number(root / "proc/meminfo", "MemAvailable:");
  std::int64_t available = kibibytes ? *kibibytes * 1024 : std::numeric_limits<std::int64_t>::max();
  for (const fs::path& group : control_groups(root, "memory")) {
    // Cached files count towards the limit too, but the kernel gives them up.
    const fs::path usage = group / "memory.stat";
    if (const auto limit = read_number(group / "memory.max")) {
      available = std::min(available, *limit - read_number(usage, "anon").value_or(0));
    } else if (const auto old_limit = read_number(group / "memory.limit_in_bytes")) {
      available = std::min(available, *old_limit - read_number(usage, "total_rss").value_or(0));
    }
  }
  return std::max<std::int64_t>(available, 0);
}

double core_quota(const fs::path& root) {
  double least = 0;
  for (const fs::path& group : control_groups(root, "cpu")) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      quota = read_number(group / "cpu.cfs_quota_us").value_or(0);
      period = read_number(group / "cpu.cfs_period_us").value_or(0);
    }
    if (quota <= 0 || period <= 0) continue;
    const double cores = static_cast<double>(quota) / static_cast<double>(period);
    if (least == 0 || cores < least) least = cores;
  }
  return least;
}

bool given_gpus(const std::function<std::optional<std::string>(const char*)>& variable,
                const fs::path& root) {
  if (const auto visible = variable("CUDA_VISIBLE_DEVICES")) {
    return !visible->empty() && *visible != "-1" && *visible != "NoDevFiles";
  }
  // A job that asked for no GPU may still run on a node that has some.
  if (variable("SLURM_JOB_ID")) return variable("SLURM_JOB_GPUS") || variable("SLURM_STEP_GPUS");
  return std::ranges::any_of(entries_of(root / "dev"), [](const fs::path& device) {
    const std::string name = device.filename();
    return name.starts_with("nvidia") &&
           name.find_first_of("0123456789") == std::string_view("nvidia").size();
  });
}

std::vector<std::string> active_rdma_adapters(const fs::path& root) {
  static constexpr std::int64_t kActive = 4;
  std::vector<std::string> adapters;
  for (const fs::path& adapter : entries_of(root / "sys/class/infiniband")) {
    const auto active = [](const fs::path& port) { return read_number(port / "state") == kActive; };
    if (std::ranges::any_of(entries_of(adapter / "ports"), active)) adapters.push_back(adapter.filename());
  }
  return adapters;
}

}  // namespace kgtrain
