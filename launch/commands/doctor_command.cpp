#include "launch/commands/doctor_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <chrono>

#include "base/files.h"
#include "base/keyed_random.h"
#include "base/log.h"
#include "cluster/collectives/network.h"
#include "cluster/devices/devices.h"
#include "cluster/devices/machine.h"
#include "cluster/job.h"
#include "kernels/cpu_features.h"
#include "kernels/self_check.h"
#include "shards/checkpoint/hdf5_version.h"

namespace kgtrain {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::int64_t kWrittenWords = std::int64_t{8} << 20;  // 64 MiB a rank.
constexpr double kGibibyte = 1 << 30;

// "0-3,8".
std::string as_ranges(const std::vector<int>& cores) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < cores.size(); first = ++last) {
    while (last + 1 < cores.size() && cores[last + 1] == cores[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(cores[first])
                                   : fmt::format("{}-{}", cores[first], cores[last]));
  }
  return fmt::to_string(fmt::join(ranges, ","));
}

// Every check is collective. Lines of text are printed as they come, so that a hang shows where it is.
class Doctor {
 public:
  Doctor(Group& world, const DoctorOptions& options)
      : world_(world), options_(options), compute_(take_device(world, options.device, "auto")) {}

  void examine() {
    list_ranks();
    check_versions();
    check_network(at::kCPU);
    if (compute_.device.is_cuda()) check_network(compute_.device);
    check_operators(at::kFloat);
    if (compute_.type != at::kFloat) check_operators(compute_.type);
    check_writing();

    report_["warnings"] = warnings_;
    report_["failures"] = failures_;
    if (options_.json && world_.rank() == 0)
      fmt::print("{}\n", report_.dump(2, ' ', false, Json::error_handler_t::replace));
    for (const std::string& warning : warnings_) say("warning: " + warning);
    if (!failures_.empty())
      throw Error({.cause = fmt::format("checks failed: {}", fmt::join(failures_, "; "))});
    say("all checks passed");
  }

 private:
  void say(const std::string& line) const {
    if (options_.json || world_.rank() != 0) return;
    fmt::print("{}\n", printable(line));
    std::fflush(stdout);
  }

  void list_ranks() {
    const std::vector<RankFacts> ranks = gather_rank_facts(world_);
    const Placement placement = place_ranks(ranks, options_.device, "auto");
    const std::vector<std::string> vectors = world_.all_gather(vector_level_name());
    for (int rank = 0; rank < world_.size(); ++rank) {
      const RankFacts& facts = ranks[rank];
      std::string device = fmt::format("cpu ({})", vectors[rank]);
      if (!placement.gpus.empty()) {
        const Gpu& gpu = facts.gpus[placement.gpus[rank]];
        device = fmt::format("cuda:{} ({}, {:.0f} GiB, UUID {})", placement.gpus[rank], gpu.name,
                             gpu.bytes / kGibibyte, gpu.uuid);
      }
      report_["ranks"].push_back({{"host", facts.host},
                                  {"cores", facts.cores},
                                  {"threads", placement.threads[rank]},
                                  {"device", device}});
      say(fmt::format("rank {}: host {}, cores {}, threads {}, {}", rank, facts.host, as_ranges(facts.cores),
                      placement.threads[rank], device));
    }
    const std::int64_t memory = memory_per_rank(world_, compute_.device);
    report_["precision"] = placement.bf16 ? "bf16" : "fp32";
    report_["memory_bytes_per_rank"] = memory;
    say(fmt::format("memory: {:.1f} GiB a rank", memory / kGibibyte));
    if (const std::string warning = binding_warning(placement); !warning.empty())
      warnings_.push_back(warning);
  }

  void check_versions() {
    const std::vector<std::string> versions = world_.all_gather(
        fmt::format("kgtrain {}, HDF5 {}, {}", KGTRAIN_VERSION, hdf5_version(), library_versions()));
    report_["versions"] = versions.front();
    say("versions: " + versions.front());
    const auto other =
        std::ranges::find_if(versions, [&](const std::string& one) { return one != versions.front(); });
    if (other != versions.end())
      warnings_.push_back(fmt::format("rank {} has other versions: {}", other - versions.begin(), *other));
  }

  void check_network(at::Device device) {
    const char* library = device.is_cuda() ? "NCCL" : "MPI";
    const std::vector<CollectiveCheck> checks = check_collectives(world_, device);
    const Network network = judge_network(observe_network(world_, device));
    report_["networks"][library] = network.name;
    say(fmt::format("{} network: {}", library, network.name));
    if (!network.warning.empty()) warnings_.push_back(fmt::format("{}: {}", library, network.warning));
    for (const CollectiveCheck& check : checks) {
      report_["collectives"].push_back({{"library", library},
                                        {"name", check.name},
                                        {"correct", check.correct},
                                        {"bytes_per_second", check.bytes_per_second}});
      say(fmt::format("  {:<16}{}{}", check.name, check.correct ? "correct" : "WRONG",
                      world_.size() > 1
                          ? fmt::format(", {:.2f} GB/s into each rank", check.bytes_per_second / 1e9)
                          : ""));
      if (!check.correct) failures_.push_back(fmt::format("{} {} gave a wrong result", library, check.name));
    }
  }

  // Ranks may have different processors, so each checks its own and the worst is shown.
  void check_operators(at::ScalarType type) {
    const char* precision = type == at::kFloat ? "fp32" : "bf16";
    say(fmt::format("kernels in {}, against their plain definitions:", precision));
    for (KernelCheck check : check_kernels(compute_.options().dtype(type))) {
      const Tensor errors = zero_tensor({world_.size()}, at::kDouble);
      errors[world_.rank()].fill_(check.error);
      world_.all_sum(errors);
      const auto worst = errors.argmax().item<std::int64_t>();  // NaN counts as the largest.
      check.error = errors[worst].item<double>();
      report_["kernels"].push_back({{"name", check.name},
                                    {"precision", precision},
                                    {"error", check.error},
                                    {"tolerance", check.tolerance},
                                    {"correct", check.passed()}});
      say(fmt::format("  {:<32}{}, error {:.1e} of {:.0e} allowed", check.name,
                      check.passed() ? "correct" : "WRONG", check.error, check.tolerance));
      if (!check.passed())
        failures_.push_back(fmt::format("{} in {} is wrong on rank {}", check.name, precision, worst));
    }
  }

  // Whether `action` succeeded on every rank.
  bool attempt(const std::function<void()>& action) {
    std::string problem;
    try {
      action();
    } catch (const Error& error) {
      problem = fmt::format("on rank {} ({}), {}", world_.rank(), host_name(), error.what());
    }
    std::vector<std::string> problems = world_.all_gather(problem);
    std::erase(problems, "");
    if (!problems.empty()) failures_.push_back(problems.front());
    return problems.empty();
  }

  // As a checkpoint is written: one file, a slice for each rank. So this also finds a folder that is not
  // shared.
  void check_writing() {
    const std::filesystem::path path = options_.output / world_.broadcast([] {
      return fmt::format(".kgtrain-doctor-{}-{}", host_name(), getpid());
    });
    std::vector<std::uint64_t> words(kWrittenWords);  // Random, or a file system might compress them.
    for (std::int64_t index = 0; index < kWrittenWords; ++index)
      words[index] = RandomKey(world_.rank()).bits(index);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(words));

    if (!attempt([&] {
          if (world_.rank() != 0) return;
          create_folder(options_.output);
          File(path, File::Mode::kCreate).sync();
        })) {
      return;
    }
    const auto start = std::chrono::steady_clock::now();
    const bool written = attempt([&] {
      File file(path, File::Mode::kUpdate);
      file.write_at(world_.rank() * std::ssize(bytes), bytes);
      file.sync();
    });
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (world_.rank() == 0) std::filesystem::remove(path);
    if (!written) return;
    const double speed = static_cast<double>(bytes.size()) * world_.size() / elapsed.count();
    report_["write_bytes_per_second"] = speed;
    say(fmt::format("writing to {}: {:.0f} MB/s from all ranks together, synced", options_.output.string(),
                    speed / 1e6));
  }

  Group& world_;
  const DoctorOptions& options_;
  DeviceAndPrecision compute_;
  Json report_;
  std::vector<std::string> warnings_;
  std::vector<std::string> failures_;
};

}  // namespace

void doctor_command(Group& world, const DoctorOptions& options) { Doctor(world, options).examine(); }

}  // namespace kgtrain
