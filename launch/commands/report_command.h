#pragma once

#include <filesystem>
#include <vector>

namespace kgtrain {

struct ReportOptions {
  std::vector<std::filesystem::path> runs;
  std::filesystem::path output = "report.html";
};

// `kgtrain report`.
void report_command(const ReportOptions& options);

}  // namespace kgtrain
