#include "launch/serve/connection.h"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

namespace kgtrain {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t kHeaderBytes = 8192;
constexpr double kLingerSeconds = 2;

std::chrono::microseconds as_duration(double seconds) {
  return std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
}

}  // namespace

// Starts a turn.
void Connection::after(double seconds, std::function<void()> action) {
  schedule(timer_, as_duration(seconds),
           [self = shared_from_this(), turn = ++turn_, action = std::move(action)] {
             if (self->turn_ == turn) action();
           });
}

void Connection::start() {
  state_ = State::kReading;
  path_.clear();
  parser_.emplace();
  parser_->header_limit(kHeaderBytes);
  parser_->body_limit(limits_.body_bytes);
  after(limits_.client_seconds, [this] {
    if (is_idle()) return close();
    timed_out_ = true;
    // This ends a read that is under way, and the next one too.
    ErrorCode ignored;
    std::ignore = socket_.shutdown(Tcp::socket::shutdown_receive, ignored);
    std::ignore = socket_.cancel(ignored);
  });
  http::async_read_header(socket_, buffer_, *parser_,
                          [self = shared_from_this()](ErrorCode error, std::size_t) {
                            return error || self->timed_out_ ? self->on_request(error) : self->read_body();
                          });
}

void Connection::read_body() {
  const auto read = [self = shared_from_this()](ErrorCode /*error*/, std::size_t /*bytes*/) {
    http::async_read(self->socket_, self->buffer_, *self->parser_,
                     [self](ErrorCode error, std::size_t /*bytes*/) { self->on_request(error); });
  };
  if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) return read({}, 0);
  static constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
  asio::async_write(socket_, asio::buffer(kContinue), read);
}

std::optional<HttpReply> Connection::refusal_for(ErrorCode error) const {
  if (timed_out_)
    return error_reply(HttpStatus::kRequestTimeout,
                       fmt::format("the request did not arrive whole in {} s", limits_.client_seconds));
  if (error == http::error::body_limit)
    return error_reply(HttpStatus::kTooLarge,
                       fmt::format("the body has more than {} bytes; send fewer inputs", limits_.body_bytes));
  if (error == http::error::header_limit)
    return error_reply(HttpStatus::kHeadersTooLarge,
                       fmt::format("the headers have more than {} bytes", kHeaderBytes));
  if (error) return error_reply(HttpStatus::kBadRequest, "this is no HTTP request: " + error.message());
  return std::nullopt;
}

void Connection::on_request(ErrorCode error) {
  if (error == http::error::end_of_stream || !socket_.is_open()) return close();
  received_ = std::chrono::steady_clock::now();
  if (const std::optional<HttpReply> refusal = refusal_for(error)) {
    is_last_ = true;
    return reply(*refusal);
  }
  auto& request = parser_->get();
  is_last_ = is_last_ || !request.keep_alive();
  path_ = request.target().substr(0, request.target().find('?'));
  state_ = State::kWaiting;
  after(limits_.answer_seconds, [this] {
    reply(error_reply(HttpStatus::kUnavailable,
                      fmt::format("the texts were not ready in {} s; send less, or try again later",
                                  limits_.answer_seconds)));
  });
  // It holds the connection weakly, so that only this thread ever destroys one.
  const SendReply send = [weak = weak_from_this(), executor = socket_.get_executor(),
                          turn = turn_](HttpReply answer) {
    asio::post(executor, [weak, turn, answer = std::move(answer)] {
      if (const auto self = weak.lock(); self && self->turn_ == turn) self->reply(answer);
    });
  };
  service_.handle({request.method_string(), path_, request[http::field::host], request[http::field::origin],
                   request[http::field::authorization], std::move(request.body()),
                   received_ + as_duration(limits_.answer_seconds)},
                  send);
}

void Connection::reply(HttpReply reply) {
  state_ = State::kWriting;
  service_.note_reply(path_, reply.status,
                      std::chrono::duration<double>(std::chrono::steady_clock::now() - received_).count());
  response_ = {static_cast<http::status>(reply.status), 11, std::move(reply.body)};
  response_.set(http::field::content_type, reply.content_type);
  response_.set(http::field::cache_control, "no-store");
  response_.set("X-Content-Type-Options", "nosniff");
  if (reply.status == HttpStatus::kUnauthorized) response_.set(http::field::www_authenticate, "Bearer");
  if (reply.status == HttpStatus::kUnavailable) response_.set(http::field::retry_after, "1");
  if (!reply.allowed_methods.empty()) response_.set(http::field::allow, reply.allowed_methods);
  response_.keep_alive(!is_last_);
  response_.prepare_payload();
  if (parser_->get().method() == http::verb::head) response_.body().clear();
  after(limits_.client_seconds, [this] { close(); });
  http::async_write(socket_, response_, [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
    if (error || !self->socket_.is_open() || (self->is_last_ && self->parser_->is_done()))
      return self->close();
    if (!self->is_last_) return self->start();
    self->state_ = State::kClosing;
    std::ignore = self->socket_.shutdown(Tcp::socket::shutdown_send, error);
    self->after(kLingerSeconds, [self] { self->close(); });
    self->discard_the_rest();
  });
}

// Closing with unread bytes resets the connection, and the client may then never see why it was refused.
void Connection::discard_the_rest() {
  buffer_.clear();
  socket_.async_read_some(buffer_.prepare(1 << 16),
                          [self = shared_from_this()](ErrorCode error, std::size_t) {
                            return error ? self->close() : self->discard_the_rest();
                          });
}

bool Connection::is_idle() const {
  ErrorCode ignored;
  return state_ == State::kReading && !parser_->got_some() && buffer_.size() == 0 &&
         socket_.available(ignored) == 0;
}

void Connection::close_when_idle() {
  is_last_ = true;
  if (is_idle()) close();
}

void Connection::close() {
  state_ = State::kClosing;
  ++turn_;
  ErrorCode ignored;
  std::ignore = socket_.close(ignored);
  timer_.cancel();
}

}  // namespace kgtrain
