#pragma once

#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "base/config/config.h"
#include "monitor/status_board.h"
#include "monitor/web/http_server.h"

namespace kgtrain {

// Its keys in the `monitor:` section. None changes a run's result.
struct MonitorSettings {
  bool server = true;
  std::string address = "127.0.0.1";
  int port = 0;  // 0 for any free one.
  bool tensorboard = true;
  std::int64_t samples = 3;  // Held-out inputs for which a model shows its text as it trains.
};

MonitorSettings read_monitor_settings(const ConfigSection& section);

// Rank 0's board, with the server that shows it and the status.json that copies it.
class JobMonitor {
 public:
  // Starts the server, and writes nothing yet. `ranks` is as for StatusBoard.
  JobMonitor(const std::filesystem::path& output, const MonitorSettings& settings,
             std::function<nlohmann::json()> ranks);
  // Writes the final status, which is "failed" unless end() said otherwise.
  ~JobMonitor();

  // Call these only while holding the lock on the run's folder.
  void begin(const std::vector<std::string>& stages);
  void end(const std::string& state, const std::string& reason);

  StatusBoard& board() { return board_; }
  // Empty without a server.
  std::string url() const { return server_ ? server_->url() : ""; }

 private:
  void publish();

  std::filesystem::path status_path_;
  StatusBoard board_;
  std::unique_ptr<HttpServer> server_;
  bool ended_ = false;
  bool warned_ = false;
  std::jthread publisher_;
};

}  // namespace kgtrain
