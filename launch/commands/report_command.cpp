#include "launch/commands/report_command.h"

#include "base/log.h"
#include "launch/command_files.h"
#include "monitor/web/report.h"

namespace kgtrain {

void report_command(const ReportOptions& options) {
  const RunTable table = compare_runs(options.runs);
  deliver(make_report(options.runs, table), options.output);
  // The page itself may have gone to standard output.
  std::error_code ignored;
  const bool is_file = std::filesystem::is_regular_file(options.output, ignored);
  if (is_file && !std::filesystem::equivalent(options.output, "/dev/stdout", ignored))
    deliver(as_columns(table), {});
  log_info("wrote " + options.output.string());
}

}  // namespace kgtrain
