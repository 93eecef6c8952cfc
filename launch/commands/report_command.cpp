#include "launch/commands/report_command.h"

#include "base/log.h"
#include "launch/command_files.h"
#include "monitor/web/report.h"

namespace kgtrain {

void report_command(const ReportOptions& options) {
  deliver(make_report(options.runs), options.output);
  log_info("wrote " + options.output.string());
}

}  // namespace kgtrain
