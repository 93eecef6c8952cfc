#include "monitor/web/http_server.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <list>

#include "base/error.h"
#include "base/threads.h"
#include "cluster/watchdog/sockets.h"

namespace kgtrain {
namespace {

using namespace std::chrono_literals;
namespace http = boost::beast::http;
using Clock = std::chrono::steady_clock;
using Response = http::response<http::string_body>;

constexpr std::size_t kLongestRequest = 8192;
constexpr auto kLongestExchange = 5s;
constexpr std::size_t kMostConnections = 64;  // Past this, the oldest is closed.
// These two bound what clients can take of a core that also trains.
constexpr auto kBetweenConnections = 10ms;
constexpr auto kBodyLifetime = 500ms;

// One request and its response.
struct Exchange {
  explicit Exchange(Tcp::socket accepted) : socket(std::move(accepted)), deadline(socket.get_executor()) {
    request.header_limit(kLongestRequest);
  }

  Tcp::socket socket;
  asio::steady_timer deadline;
  boost::beast::flat_buffer buffer{kLongestRequest};
  http::request_parser<http::empty_body> request;
  Response response;
};
using ExchangePointer = std::shared_ptr<Exchange>;

Response response_of(http::status status, const std::string& content_type, std::string body) {
  Response response(status, 11, std::move(body));
  response.set(http::field::content_type, content_type);
  response.set(http::field::cache_control, "no-store");
  response.set("X-Content-Type-Options", "nosniff");
  response.keep_alive(false);
  response.prepare_payload();
  return response;
}

Response refusal(http::status status) {
  Response response = response_of(status, "text/plain", std::string(http::obsolete_reason(status)) + "\n");
  response.set(http::field::allow, "GET, HEAD");
  return response;
}

}  // namespace

class HttpServer::Server {
 public:
  Server(const std::string& address, int port, std::map<std::string, Route> routes)
      : acceptor_(listen_on(io_, "the status server", address, port)),
        url_(url_of(acceptor_.local_endpoint())) {
    for (auto& [path, route] : routes) pages_[path].route = std::move(route);
    accept();
    thread_ = named_thread("kg-http", [this] { io_.run(); });
  }

  ~Server() { io_.stop(); }

  const std::string& url() const { return url_; }

 private:
  struct Page {
    Route route;
    std::string body;
    Clock::time_point expires;
  };

  void accept() {
    acceptor_.async_accept([this](boost::system::error_code error, Tcp::socket socket) {
      if (!error) admit(std::move(socket));
      schedule(accept_timer_, kBetweenConnections, [this] { accept(); });
    });
  }

  void admit(Tcp::socket socket) {
    if (exchanges_.size() == kMostConnections) close(ExchangePointer(exchanges_.front()));
    const ExchangePointer exchange = exchanges_.emplace_back(std::make_shared<Exchange>(std::move(socket)));
    schedule(exchange->deadline, kLongestExchange, [this, exchange] { close(exchange); });
    http::async_read_header(exchange->socket, exchange->buffer, exchange->request,
                            [this, exchange](boost::system::error_code error, std::size_t /*bytes*/) {
                              exchange->response = answer(*exchange, error);
                              http::async_write(exchange->socket, exchange->response,
                                                [this, exchange](auto, auto) { close(exchange); });
                            });
  }

  Response answer(const Exchange& exchange, boost::system::error_code error) {
    if (error == http::error::header_limit || error == http::error::buffer_overflow)
      return refusal(http::status::request_header_fields_too_large);
    if (error) return refusal(http::status::bad_request);
    const auto& request = exchange.request.get();
    if (request.method() != http::verb::get && request.method() != http::verb::head)
      return refusal(http::status::method_not_allowed);
    const auto found = pages_.find(std::string(request.target().substr(0, request.target().find('?'))));
    Response response = found == pages_.end() ? refusal(http::status::not_found) : serve(found->second);
    if (request.method() == http::verb::head) response.body().clear();
    return response;
  }

  static Response serve(Page& page) try {
    if (Clock::now() >= page.expires) {
      page.body = page.route.body();
      page.expires = Clock::now() + kBodyLifetime;
    }
    return response_of(http::status::ok, page.route.content_type, page.body);
  } catch (const std::exception& error) {
    // An error while rendering a page must not end the training.
    return response_of(http::status::internal_server_error, "text/plain", error.what());
  }

  void close(const ExchangePointer& exchange) {
    boost::system::error_code ignored;
    std::ignore = exchange->socket.close(ignored);
    exchange->deadline.cancel();
    exchanges_.remove(exchange);
  }

  asio::io_context io_{1};
  Tcp::acceptor acceptor_;
  std::string url_;
  asio::steady_timer accept_timer_{io_};
  std::map<std::string, Page> pages_;
  std::list<ExchangePointer> exchanges_;
  std::jthread thread_;  // Last, so that it is joined first.
};

HttpServer::HttpServer(const std::string& address, int port, std::map<std::string, Route> routes) try
    : server_(std::make_unique<Server>(address, port, std::move(routes))) {
} catch (const boost::system::system_error& error) {
  throw InputError({.cause = fmt::format("monitor.address: the status server cannot listen on '{}': {}",
                                         address, error.code().message()),
                    .remedy = "use an IP address of rank 0's host, or 0.0.0.0 for all of them"});
}

HttpServer::~HttpServer() = default;

const std::string& HttpServer::url() const { return server_->url(); }

}  // namespace kgtrain
