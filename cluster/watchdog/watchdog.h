#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <vector>

#include "base/config/config.h"

namespace kgtrain {

class Coordinator;
class Group;
class HeartbeatSender;

// Its keys in the `monitor:` section.
struct WatchdogSettings {
  int port = 0;                 // The coordinator's; 0 for any free one.
  double hang_timeout_s = 300;  // 0 for no watchdog.
  std::string interface;        // Empty for loopback on one host, and every interface on several.
};

WatchdogSettings read_watchdog_settings(const ConfigSection& section);

// For as long as it lives, a dead or stuck rank ends the whole job with code 1: rank 0 runs the coordinator,
// and every rank sends it heartbeats.
class Watchdog {
 public:
  // Collective.
  Watchdog(Group& world, const WatchdogSettings& settings);
  ~Watchdog();

  // Where the coordinator listens, and each rank's host and process.
  nlohmann::json directory() const;
  // Each rank's host and process and, on rank 0, its last heartbeat. Any thread may ask.
  nlohmann::json ranks() const;
  const std::vector<std::string>& hosts() const { return hosts_; }

 private:
  std::vector<std::string> hosts_;
  std::vector<std::int64_t> processes_;
  std::vector<std::string> addresses_;  // The coordinator's.
  std::unique_ptr<Coordinator> coordinator_;
  std::unique_ptr<HeartbeatSender> sender_;
};

}  // namespace kgtrain
