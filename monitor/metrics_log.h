#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>

#include "base/files.h"

namespace kgtrain {

// A stage's metrics.jsonl, for one writer.
class MetricsLog {
 public:
  // Drops the lines after `last_step`, which the job is about to repeat, and any that a crash cut short.
  MetricsLog(const std::filesystem::path& path, std::int64_t last_step);

  void append(const nlohmann::ordered_json& line);
  void sync() { file_.sync(); }

 private:
  File file_;
  std::int64_t size_;
};

}  // namespace kgtrain
