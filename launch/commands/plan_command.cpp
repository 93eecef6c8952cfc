#include "launch/commands/plan_command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "pipeline/batch_warning.h"
#include "pipeline/run_config.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

// What the job will compute with, which need not be on this machine: people plan on login nodes.
DeviceAndPrecision planned_compute(Group& world, const RunConfig& config) {
  if (config.device != "cuda") return take_device(world, config.device, config.precision);
  return {at::kCUDA, config.precision == "fp32" ? at::kFloat : at::kBFloat16};
}

nlohmann::json plan_stage(const Footprint& footprint, const LayoutSettings& settings, Layout layout,
                          const DeviceAndPrecision& compute, std::optional<std::int64_t> available) {
  nlohmann::json plan{{"parameters", footprint.parameters()}, {"shard_group", layout.shard_group}};
  if (footprint.has_adapters) plan["frozen_parameters"] = footprint.frozen_parameters();
  for (std::size_t mode = 0; mode < kShardingNames.size(); ++mode) {
    layout.mode = static_cast<Sharding>(mode);
    const MemoryEstimate estimate = estimate_memory(footprint, layout, compute);
    nlohmann::json& row = plan["modes"][name_of(layout.mode)];
    row = {{"state_bytes", estimate.state},
           {"peak_bytes", estimate.peak()},
           {"traffic_bytes", estimate.traffic},
           {"traffic_bytes_per_further_micro_batch", estimate.traffic_per_further_micro_batch}};
    if (available) row["fits"] = estimate.peak() <= *available;
  }
  if (!available) return plan;
  try {
    plan["sharding"] = name_of(fit_layout(footprint, settings.sharding, layout, compute, *available).mode);
  } catch (const InputError& error) {
    plan["problem"] = error.what();
  }
  return plan;
}

// Upper bounds, since the number of saves depends on the data. Stages run in turn, and each keeps its files.
void plan_disk(nlohmann::json& plan, const CheckpointSettings& settings) {
  double kept = 0, peak = 0, pruned = 0;  // Any `keep` fits.
  for (nlohmann::json& stage : plan["stages"]) {
    const std::int64_t weights = settings.enabled ? stage["parameters"].get<std::int64_t>() * 4 : 0;
    const std::int64_t checkpoint = 3 * weights;  // With Adam's two moments.
    stage["checkpoint_bytes"] = checkpoint;
    // The newest and the best stay, and one more is whole before an old one goes.
    kept += static_cast<double>(settings.keep + 1) * checkpoint;
    peak = kept + checkpoint;
    pruned += weights;
  }
  const auto whole = [](double bytes) { return static_cast<std::int64_t>(std::min(bytes, 0x1p62)); };
  plan["disk"] = {{"peak_bytes", whole(peak)}, {"kept_bytes", whole(kept)}, {"pruned_bytes", whole(pruned)}};
}

void print_disk(const nlohmann::json& disk) {
  fmt::print(
      "\nDisk for these stages' checkpoints: at most {} while the run lasts and {} when it ends, or {} after "
      "`kgtrain prune`.\nThe graph, TransE's tables and the planner add to that; their size depends on the "
      "data.\n",
      format_gib(disk["peak_bytes"]), format_gib(disk["kept_bytes"]), format_gib(disk["pruned_bytes"]));
}

void print_stage(const nlohmann::json& plan) {
  const double frozen = plan.value("frozen_parameters", 0.0);
  fmt::print("\n{}: {:.1f}M parameters{}, in groups of {} rank(s); a checkpoint is {}\n",
             plan["stage"].get<std::string>(), plan["parameters"].get<double>() / 1e6,
             frozen > 0 ? fmt::format(" and {:.1f}M frozen ones", frozen / 1e6) : "",
             plan["shard_group"].get<int>(), format_gib(plan["checkpoint_bytes"]));
  const auto print_row = [](const auto&... cells) {
    fmt::print("  {:<11}{:>12}{:>14}{:>14}{:>24}  {}\n", cells...);
  };
  print_row("sharding", "state", "peak memory", "sent a step", "a further micro-batch", "");
  for (const char* mode : kShardingNames) {
    const nlohmann::json& row = plan["modes"][mode];
    print_row(mode, format_gib(row["state_bytes"]), format_gib(row["peak_bytes"]),
              format_gib(row["traffic_bytes"]), format_gib(row["traffic_bytes_per_further_micro_batch"]),
              plan.value("sharding", "") == mode ? "<- would run"
              : row.value("fits", true)          ? ""
                                                 : "does not fit");
  }
  if (plan.contains("problem")) fmt::print("  {}\n", plan["problem"].get<std::string>());
}

}  // namespace

void plan_command(Group& world, const PlanOptions& options) {
  const RunConfig config = load_run_config(options.config, options.overrides, make_stage);
  if (config.layout.shard_group < 0) {
    config.root.reject("shard_group", "a plan does not know the hosts",
                       "give the ranks of one host, such as shard_group=8");
  }
  const DeviceAndPrecision compute = planned_compute(world, config);
  std::optional<std::int64_t> available = configured_memory(config.layout);
  if (!available && config.device != "cuda") {
    // On the host, the planned ranks would share this machine.
    available = memory_per_rank(world, compute.device) / (compute.device.is_cpu() ? options.ranks : 1);
  }

  const Layout layout{.ranks = options.ranks,
                      .shard_group = shard_group_size(config.layout, options.ranks, options.ranks),
                      .exact = config.layout.exact};
  nlohmann::json plan{{"ranks", options.ranks},
                      {"precision", compute.type == at::kFloat ? "fp32" : "bf16"},
                      {"stages", nlohmann::json::array()},
                      {"warnings", nlohmann::json::array()}};
  if (available) plan["available_bytes"] = *available;
  for (const ConfiguredStage& stage : config.stages) {
    const std::string warning = small_batch_warning(stage, options.ranks, compute.device.is_cuda());
    if (!warning.empty()) plan["warnings"].push_back(warning);
    if (const std::optional<Footprint> footprint = stage.stage->footprint(world, compute)) {
      plan["stages"].emplace_back(
          plan_stage(*footprint, config.layout, layout, compute, available))["stage"] = stage.setup.name;
    }
  }

  plan_disk(plan, config.loop.checkpoint);

  if (world.rank() != 0) return;
  if (options.json) return fmt::print("{}\n", plan.dump(2));
  fmt::print("For each of {} rank(s), in {}. {} Set memory_gib to plan for another machine.\n", options.ranks,
             plan["precision"].get<std::string>(),
             available ? "A rank has " + format_gib(*available) + "." : "A rank's memory is not known.");
  if (plan["stages"].empty()) fmt::print("No stage trains a large model.\n");
  for (const nlohmann::json& stage : plan["stages"]) print_stage(stage);
  if (!plan["stages"].empty()) print_disk(plan["disk"]);
  for (const nlohmann::json& warning : plan["warnings"])
    fmt::print("\nwarning: {}\n", warning.get<std::string>());
}

}  // namespace kgtrain
