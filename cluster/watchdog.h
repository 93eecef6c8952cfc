#pragma once

#include <memory>
#include <string>

#include "base/config.h"

namespace kgtrain {

class Coordinator;
class Group;
class HeartbeatSender;

// The `monitor:` section.
struct MonitorSettings {
  int port = 0;                 // The coordinator's; 0 for any free one.
  double hang_timeout_s = 300;  // 0 for no watchdog.
  std::string interface;        // Empty for loopback on one host, and every interface on several.
};

MonitorSettings read_monitor_settings(const ConfigSection& section);

// For as long as it lives, a dead or stuck rank ends the whole job with code 1: rank 0 runs the coordinator,
// and every rank sends it heartbeats.
class Watchdog {
 public:
  // Collective.
  Watchdog(Group& world, const MonitorSettings& settings);
  ~Watchdog();

  // Where the coordinator listens, and each rank's host and process, as JSON.
  const std::string& directory() const { return directory_; }

 private:
  std::string directory_;
  std::unique_ptr<Coordinator> coordinator_;
  std::unique_ptr<HeartbeatSender> sender_;
};

}  // namespace kgtrain
