#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "monitor/logs/tensorboard.h"
#include "monitor/sample.h"
#include "monitor/status_board.h"
#include "monitor/stragglers.h"

namespace kgtrain {

// Rank 0's record of a stage's steps: metrics.jsonl, samples.jsonl, TensorBoard's file and the board.
class StageMonitor {
 public:
  struct Setup {
    std::filesystem::path folder;
    std::int64_t step = 0;  // Lines after it are dropped, since the job is about to repeat them.
    std::int64_t steps = 0;
    bool tensorboard = true;
    std::vector<std::string> hosts;  // By rank.
  };

  StageMonitor(Setup setup, StatusBoard& board);

  // `paces` are by rank, from pace_of().
  void note_step(std::int64_t step, const std::vector<float>& paces);
  void add_metrics(const JsonLine& line);
  void add_samples(std::int64_t step, const std::vector<Sample>& samples);
  // Makes the metrics so far durable.
  void sync() { metrics_->sync(); }

 private:
  Setup setup_;
  StatusBoard& board_;
  std::optional<File> metrics_;
  std::optional<LogFile> samples_;  // Made at first use.
  std::optional<TensorBoardLog> tensorboard_;
  StragglerJudge stragglers_;
};

}  // namespace kgtrain
