#include "trainer/loop/step_metrics.h"

#include <fmt/format.h>

#include <cmath>

#include "cluster/devices/peak_memory.h"
#include "monitor/logs/job_log.h"
#include "monitor/logs/run_files.h"

namespace kgtrain {

void StepMetrics::add(const StepReport& report) {
  last_ = report;
  ++steps_;
  examples_ += report.examples;
  tokens_ += report.tokens;
  flops_ += report.flops;
}

nlohmann::ordered_json StepMetrics::line(std::int64_t step, double loss, double grad_norm) {
  const TimeSplit split = split_so_far();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  const auto a_step = [&](double total) {
    return std::round(total / static_cast<double>(steps_) * 1e9) / 1e9;
  };
  const auto rate = [&](std::int64_t count) {
    return std::round(static_cast<double>(count) / seconds * 10) / 10;
  };
  const std::int64_t memory = peak_memory_bytes(device_);
  nlohmann::ordered_json fields{{"step", step},
                                {"time", unix_time()},
                                {"loss", loss},
                                {"lr", last_.learning_rate},
                                {"grad_norm", grad_norm},
                                {"examples", last_.examples},
                                {"tokens", last_.tokens},
                                {"seconds", a_step(seconds)},
                                {"examples_per_second", rate(examples_)},
                                {"tokens_per_second", rate(tokens_)},
                                {"flops_per_second", std::round(flops_ / seconds)},
                                {"peak_memory_bytes", world_.max(memory)}};
  std::vector<double> spent(split.size());
  std::ranges::transform(split, split_at_start_, spent.begin(), std::minus());
  std::string own =
      fmt::format("step {}: peak memory {:.2f} GiB", step, static_cast<double>(memory) / 0x1p30);
  for (std::size_t kind = 0; kind < split.size(); ++kind)
    own += fmt::format(", {} {:.4f} s", Activity::kKindNames[kind], a_step(spent[kind]));
  log_for_this_rank(own);
  const Tensor over_ranks = to_tensor(spent);
  world_.all_sum(over_ranks);
  for (std::size_t kind = 0; kind < split.size(); ++kind) {
    fields[std::string(Activity::kKindNames[kind]) + "_seconds"] =
        a_step(elements<double>(over_ranks)[kind] / world_.size());
  }
  return fields;
}

void StepMetrics::restart() {
  steps_ = 0;
  examples_ = 0;
  tokens_ = 0;
  flops_ = 0;
  split_at_start_ = split_so_far();
  started_ = std::chrono::steady_clock::now();
}

}  // namespace kgtrain
