#pragma once

#include <filesystem>
#include <vector>

#include "monitor/logs/log_file.h"
#include "monitor/logs/run_files.h"

namespace kgtrain {

// A stage's metrics as a TensorBoard event file: a scalar for each number of a line.
class TensorBoardLog {
 public:
  // Replaces the folder's files with one that starts with `earlier`, so that no step is doubled.
  TensorBoardLog(const std::filesystem::path& folder, const std::vector<JsonLine>& earlier);

  void append(const JsonLine& line);

 private:
  LogFile file_;
};

}  // namespace kgtrain
