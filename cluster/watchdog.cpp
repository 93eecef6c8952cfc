#include "cluster/watchdog.h"

namespace kgtrain {

MonitorSettings read_monitor_settings(const ConfigSection& section) {
  const MonitorSettings defaults;
  return {.port = static_cast<int>(section.integer("port", defaults.port, {.min = 0, .max = 65535})),
          .hang_timeout_s = section.number("hang_timeout_s", defaults.hang_timeout_s, {.min = 0, .max = 1e7}),
          .interface = section.optional_text("interface").value_or("")};
}

}  // namespace kgtrain
