#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <vector>

#include "cluster/watchdog/hang_judge.h"
#include "cluster/watchdog/heartbeat.h"

namespace kgtrain {

// Takes every rank's heartbeats, on a thread of its own and apart from MPI, and ends a job that has hung.
class Coordinator {
 public:
  struct Setup {
    std::string address;             // To listen on.
    int port = 0;                    // If it is 0 or taken, any free one is used.
    std::vector<std::string> hosts;  // By rank.
    JobCredentials credentials;
    Patience patience;
    JobEnding ending;
  };

  explicit Coordinator(Setup setup);
  // Sends kGoodbye to the ranks that are still connected.
  ~Coordinator();

  int port() const;
  // Each rank's last heartbeat. Thread-safe.
  nlohmann::json ranks() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace kgtrain
