#pragma once

#include <string>

#include "base/config.h"

namespace kgtrain {

// The `monitor:` section.
struct MonitorSettings {
  int port = 0;                 // The coordinator's; 0 for any free one.
  double hang_timeout_s = 300;  // 0 for no watchdog.
  std::string interface;        // Empty for loopback on one host, and every interface on several.
};

MonitorSettings read_monitor_settings(const ConfigSection& section);

}  // namespace kgtrain
