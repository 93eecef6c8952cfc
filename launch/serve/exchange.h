#pragma once

#include <chrono>
#include <functional>
#include <string>

// What the server and the service hand to each other.
namespace kgtrain {

enum class HttpStatus {
  kOk = 200,
  kBadRequest = 400,
  kUnauthorized = 401,
  kForbidden = 403,
  kNotFound = 404,
  kMethodNotAllowed = 405,
  kRequestTimeout = 408,
  kTooLarge = 413,
  kHeadersTooLarge = 431,
  kInternalError = 500,
  kUnavailable = 503,
};

struct HttpRequest {
  std::string method;
  std::string path;
  std::string host;  // These three are headers, or empty.
  std::string origin;
  std::string authorization;
  std::string body;
  std::chrono::steady_clock::time_point deadline;  // After it, nobody takes the reply.
};

struct HttpReply {
  HttpStatus status = HttpStatus::kOk;
  std::string body;
  std::string content_type = "application/json";
  std::string allowed_methods;
};

// Any thread may call it.
using SendReply = std::function<void(HttpReply)>;

HttpReply error_reply(HttpStatus status, const std::string& cause);

// Of an IP address; false for any other text.
bool is_loopback(const std::string& address);

}  // namespace kgtrain
