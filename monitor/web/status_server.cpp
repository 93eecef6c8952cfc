#include "monitor/web/status_server.h"

#include "monitor/web/pages.h"
#include "monitor/web/prometheus.h"

namespace kgtrain {

std::unique_ptr<HttpServer> serve_status(const StatusBoard& board, const std::string& address, int port) {
  std::map<std::string, HttpServer::Route> routes;
  routes["/"] = {"text/html; charset=utf-8", live_page};
  routes["/status"] = {"application/json", [&board] { return json_text(board.status()) + "\n"; }};
  routes["/curves"] = {"application/json", [&board] { return json_text(board.curves()) + "\n"; }};
  routes["/metrics"] = {"text/plain; version=0.0.4; charset=utf-8",
                        [&board] { return prometheus_text(board.status()); }};
  routes["/healthz"] = {"text/plain", [] { return "ok\n"; }};
  return std::make_unique<HttpServer>(address, port, std::move(routes));
}

}  // namespace kgtrain
