#include "launch/serve/web_server.h"

#include <boost/asio/signal_set.hpp>

#include <csignal>
#include <list>

#include "base/threads.h"
#include "launch/serve/connection.h"

namespace kgtrain {

class WebServer::Listener {
 public:
  Listener(const std::string& address, int port, const ServeLimits& limits)
      : limits_(limits),
        acceptor_(io_, Tcp::endpoint(asio::ip::make_address(address), port)),
        endpoint_(acceptor_.local_endpoint()) {}

  const Tcp::endpoint& endpoint() const { return endpoint_; }

  void start(Service& service) {
    service_ = &service;
    for (const int signal : {SIGTERM, SIGINT}) signals_.add(signal);
    signals_.async_wait([this](boost::system::error_code /*error*/, int /*signal*/) { stop(); });
    accept();
  }

  // Until it has stopped and the last connection is closed.
  void run() { io_.run(); }

 private:
  // Below the usual limit of 1,024 open files.
  static constexpr std::size_t kMostConnections = 900;

  void accept() {
    acceptor_.async_accept([this](boost::system::error_code error, Tcp::socket socket) {
      if (!error) admit(std::move(socket));
      if (!acceptor_.is_open()) return;
      if (!error) return accept();
      make_room();  // It may have run out of files.
      schedule(retry_timer_, std::chrono::milliseconds(50), [this] { accept(); });
    });
  }

  void admit(Tcp::socket socket) {
    const auto connection = std::make_shared<Connection>(std::move(socket), *service_, limits_);
    connection->start();
    std::erase_if(connections_, [](const std::weak_ptr<Connection>& each) { return each.expired(); });
    connections_.push_back(connection);
    if (connections_.size() > kMostConnections) make_room();
    if (!acceptor_.is_open()) connection->close_when_idle();
  }

  // Clients that send nothing must not keep the others out.
  void make_room() {
    for (auto each = connections_.begin(); each != connections_.end(); ++each) {
      const std::shared_ptr<Connection> connection = each->lock();
      if (!connection || connection->waits_for_model()) continue;
      connection->close();
      connections_.erase(each);
      return;
    }
  }

  void stop() {
    log_info("finishing the requests under way");
    acceptor_.close();
    retry_timer_.cancel();
    for (const std::weak_ptr<Connection>& each : connections_) {
      if (const std::shared_ptr<Connection> connection = each.lock()) connection->close_when_idle();
    }
  }

  ServeLimits limits_;
  asio::io_context io_;
  Tcp::acceptor acceptor_;
  Tcp::endpoint endpoint_;
  asio::signal_set signals_{io_};
  asio::steady_timer retry_timer_{io_};
  Service* service_ = nullptr;
  std::list<std::weak_ptr<Connection>> connections_;  // Oldest first.
};

WebServer::WebServer(const std::string& address, int port, const ServeLimits& limits) try
    : listener_(std::make_unique<Listener>(address, port, limits)) {
} catch (const boost::system::system_error& error) {
  throw InputError(
      {.cause = fmt::format("cannot listen on port {} of '{}': {}", port, address, error.code().message()),
       .remedy = "give a free --port, and an IP address of this host as --address"});
}

WebServer::~WebServer() = default;

std::string WebServer::url() const { return url_of(listener_->endpoint()); }

std::jthread WebServer::start(Service& service, std::function<void()> stopped) {
  listener_->start(service);
  return named_thread("kg-http", [this, stopped = std::move(stopped)] {
    listener_->run();
    stopped();
  });
}

}  // namespace kgtrain
