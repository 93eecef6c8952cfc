#include "monitor/job_monitor.h"

#include "base/files.h"
#include "base/log.h"
#include "base/threads.h"
#include "monitor/web/status_server.h"

namespace kgtrain {

MonitorSettings read_monitor_settings(const ConfigSection& section) {
  const MonitorSettings defaults;
  return {.server = section.flag("server", defaults.server),
          .address = section.text("address", defaults.address),
          .port = static_cast<int>(section.integer("port", defaults.port, {.min = 0, .max = 65535})),
          .tensorboard = section.flag("tensorboard", defaults.tensorboard),
          .samples = section.integer("samples", defaults.samples, {.min = 0, .max = 100})};
}

JobMonitor::JobMonitor(const std::filesystem::path& output, const MonitorSettings& settings,
                       std::function<nlohmann::json()> ranks)
    : status_path_(output / kStatusFile), board_(output, std::move(ranks)) {
  if (settings.server) server_ = serve_status(board_, settings.address, settings.port);
}

JobMonitor::~JobMonitor() {
  if (!publisher_.joinable()) return;
  publisher_ = {};
  if (!ended_) board_.end("failed", "");
  publish();
}

void JobMonitor::begin(const std::vector<std::string>& stages) {
  for (const std::string& stage : stages) board_.add_stage(stage);
  publish();
  publisher_ = repeating_thread("kg-status", std::chrono::seconds(2), [this] { publish(); });
  if (server_) log_event("server", "the live page is at " + url(), {{"url", url()}});
}

void JobMonitor::end(const std::string& state, const std::string& reason) {
  board_.end(state, reason);
  ended_ = true;
}

void JobMonitor::publish() try {
  JsonLine status = board_.status();
  status["url"] = url();
  replace_file(status_path_, json_text(status) + "\n");
} catch (const std::exception& error) {
  if (!std::exchange(warned_, true))
    log_warning(std::string(error.what()) + "; `kgtrain status` will be out of date");
}

}  // namespace kgtrain
