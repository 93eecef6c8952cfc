#include "launch/report_command.h"

#include "base/files.h"
#include "base/log.h"
#include "monitor/report.h"

namespace kgtrain {

void report_command(const ReportOptions& options) {
  replace_file(options.output, make_report(options.runs));
  log_info("wrote " + options.output.string());
}

}  // namespace kgtrain
