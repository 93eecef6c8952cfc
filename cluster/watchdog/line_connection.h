#pragma once

#include <boost/asio/read_until.hpp>

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "cluster/watchdog/sockets.h"

namespace kgtrain {

// Lines of bounded length over a socket, for one thread. It never blocks.
class LineConnection : public std::enable_shared_from_this<LineConnection> {
 public:
  explicit LineConnection(Tcp::socket socket) : socket_(std::move(socket)) {}

  Tcp::socket& socket() { return socket_; }

  // Calls on_line for each line, and on_loss if the peer hangs up or sends too long a line.
  void listen(std::function<void(const std::string&)> on_line, std::function<void()> on_loss) {
    on_line_ = std::move(on_line);
    on_loss_ = std::move(on_loss);
    boost::system::error_code ignored;
    std::ignore = socket_.non_blocking(true, ignored);
    std::ignore = socket_.set_option(Tcp::no_delay(true), ignored);
    read_line();
  }

  // A peer that has not read a whole buffer of lines misses this one. Its missing heartbeats will show that
  // it is stuck.
  void send(const std::string& line) {
    if (unsent_.empty()) unsent_ = line + "\n";
    boost::system::error_code ignored;
    unsent_.erase(0, socket_.write_some(asio::buffer(unsent_), ignored));
  }

  // No handler is called after this.
  void close() {
    boost::system::error_code ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  static constexpr std::size_t kLongestLine = 16384;

  void read_line() {
    asio::async_read_until(socket_, asio::dynamic_buffer(received_, kLongestLine), '\n',
                           [self = shared_from_this()](boost::system::error_code error, std::size_t length) {
                             if (!self->socket_.is_open()) return;
                             if (error) {
                               self->close();
                               self->on_loss_();
                               return;
                             }
                             self->on_line_(self->received_.substr(0, length - 1));
                             self->received_.erase(0, length);
                             if (self->socket_.is_open()) self->read_line();
                           });
  }

  Tcp::socket socket_;
  std::string received_;
  std::string unsent_;
  std::function<void(const std::string&)> on_line_;
  std::function<void()> on_loss_;
};

}  // namespace kgtrain
