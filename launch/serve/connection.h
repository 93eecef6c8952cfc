#pragma once

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include <memory>
#include <optional>

#include "cluster/watchdog/sockets.h"
#include "launch/serve/service.h"

namespace kgtrain {

// One client's requests, one after another. Its pending reads, writes and timer keep it alive.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, Service& service, const ServeLimits& limits)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), service_(service), limits_(limits) {}

  void start();
  bool waits_for_model() const { return state_ == State::kWaiting; }
  // A request that has begun to arrive is still answered.
  void close_when_idle();
  void close();

 private:
  enum class State { kReading, kWaiting, kWriting, kClosing };
  using ErrorCode = boost::system::error_code;

  bool is_idle() const;
  void after(double seconds, std::function<void()> action);
  void read_body();
  void on_request(ErrorCode error);
  std::optional<HttpReply> refusal_for(ErrorCode error) const;
  void reply(HttpReply reply);
  void discard_the_rest();

  Tcp::socket socket_;
  asio::steady_timer timer_;
  Service& service_;
  const ServeLimits& limits_;
  State state_ = State::kReading;
  std::int64_t turn_ = 0;  // Counts changes of state, so that a late timer or reply does nothing.
  bool timed_out_ = false;
  bool is_last_ = false;
  boost::beast::flat_buffer buffer_;
  std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
  std::string path_;
  std::chrono::steady_clock::time_point received_;
  boost::beast::http::response<boost::beast::http::string_body> response_;
};

}  // namespace kgtrain
