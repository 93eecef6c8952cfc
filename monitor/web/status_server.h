#pragma once

#include <memory>
#include <string>

#include "monitor/status_board.h"
#include "monitor/web/http_server.h"

namespace kgtrain {

// Serves the board at /, /status, /curves, /metrics and /healthz. It must outlive the server.
std::unique_ptr<HttpServer> serve_status(const StatusBoard& board, const std::string& address, int port);

}  // namespace kgtrain
