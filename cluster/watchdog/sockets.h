#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fmt/format.h>

#include <functional>
#include <string>
#include <utility>

#include "base/log.h"
#include "cluster/job.h"

// Asio is slow to compile: only the heartbeats' two ends and the HTTP servers include this.
namespace kgtrain {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;

// If `port` is 0 or cannot be had, any free one is used. Throws Boost's system_error if none can.
inline Tcp::acceptor listen_on(asio::io_context& io, const char* who, const std::string& address, int port) {
  const asio::ip::address own = asio::ip::make_address(address);
  try {
    return {io, Tcp::endpoint(own, port)};
  } catch (const boost::system::system_error& error) {
    Tcp::acceptor acceptor(io, Tcp::endpoint(own, 0));
    log_warning(
        fmt::format("{} cannot use port {} ({}), so it takes a free one", who, port, error.code().message()));
    return acceptor;
  }
}

inline std::string url_of(const Tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  const std::string host = address.is_unspecified() ? host_name()
                           : address.is_v6()        ? "[" + address.to_string() + "]"
                                                    : address.to_string();
  return fmt::format("http://{}:{}", host, endpoint.port());
}

// Calls `action` after `delay`, in place of whatever the timer was waiting for.
inline void schedule(asio::steady_timer& timer, std::chrono::microseconds delay,
                     std::function<void()> action) {
  timer.expires_after(delay);
  timer.async_wait([action = std::move(action)](boost::system::error_code cancelled) {
    if (!cancelled) action();
  });
}

}  // namespace kgtrain
