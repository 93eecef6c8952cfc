#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "launch/serve/service.h"

namespace kgtrain {

// HTTP/1.1 on one thread, which never waits for a client or for the model.
class WebServer {
 public:
  // Port 0 is any free one. An address or port that cannot be had is an InputError.
  WebServer(const std::string& address, int port, const ServeLimits& limits);
  ~WebServer();

  std::string url() const;
  // After TERM or INT it takes no new requests, answers those under way, and calls `stopped`.
  std::jthread start(Service& service, std::function<void()> stopped);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace kgtrain
