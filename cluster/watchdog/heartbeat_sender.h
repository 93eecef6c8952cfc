#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cluster/watchdog/hang_judge.h"
#include "cluster/watchdog/heartbeat.h"

namespace kgtrain {

// Sends this rank's heartbeats from a thread of its own, and ends the job if rank 0 stops answering.
class HeartbeatSender {
 public:
  struct Setup {
    int rank = 0;
    std::string coordinator_host;        // For messages.
    std::vector<std::string> addresses;  // The first at which the coordinator answers is used.
    int port = 0;
    JobCredentials credentials;
    Patience patience;
    JobEnding ending;
  };

  // Throws if the coordinator cannot be reached.
  explicit HeartbeatSender(Setup setup);
  // Sends kGoodbye.
  ~HeartbeatSender();

 private:
  class Client;
  std::unique_ptr<Client> client_;
};

}  // namespace kgtrain
