#include "launch/serve/service.h"

#include <fmt/format.h>
#include <openssl/crypto.h>

#include "monitor/web/pages.h"

namespace kgtrain {
namespace {

constexpr std::string_view kGeneratePath = "/generate";

// Of a Host header, which may have a port.
bool names_this_machine(const std::string& host) {
  const std::string name =
      host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
  return name.empty() || name == "localhost" || is_loopback(name);
}

bool equal_in_constant_time(const std::string& given, const std::string& secret) {
  return given.size() == secret.size() && CRYPTO_memcmp(given.data(), secret.data(), secret.size()) == 0;
}

}  // namespace

std::optional<HttpReply> Service::refusal_of(const HttpRequest& request) const {
  const bool is_open = request.path == "/" || request.path == "/healthz";
  if (!is_open && request.path != kGeneratePath && request.path != "/metrics")
    return error_reply(HttpStatus::kNotFound,
                       "there is no such route; use /, /generate, /healthz or /metrics");
  const bool is_post = request.path == kGeneratePath;
  if (is_post ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpReply reply = error_reply(HttpStatus::kMethodNotAllowed, is_post ? "use POST" : "use GET");
    reply.allowed_methods = is_post ? "POST" : "GET, HEAD";
    return reply;
  }
  if (is_open) return std::nullopt;
  if (!token_.empty()) {
    if (equal_in_constant_time(request.authorization, "Bearer " + token_)) return std::nullopt;
    return error_reply(HttpStatus::kUnauthorized,
                       "the token is missing or wrong; send `Authorization: Bearer TOKEN`");
  }
  // Any web page can make its visitor's browser call loopback.
  if (names_this_machine(request.host) &&
      (request.origin.empty() || request.origin == "http://" + request.host))
    return std::nullopt;
  return error_reply(HttpStatus::kForbidden,
                     "the request is from or for another site; give the server a token to allow that");
}

void Service::handle(const HttpRequest& request, const SendReply& send) {
  if (const std::optional<HttpReply> refusal = refusal_of(request)) return send(*refusal);
  if (request.path == kGeneratePath) return generate(request, send);
  if (request.path == "/healthz") return send({.body = "ok\n", .content_type = "text/plain"});
  if (request.path == "/metrics")
    return send({.body = metrics(), .content_type = "text/plain; version=0.0.4; charset=utf-8"});
  const nlohmann::json model{{"triples", generator_.manifest().input == StageManifest::Input::kTriples},
                             {"constrained", defaults_.constrained},
                             {"token", !token_.empty()}};
  send({.body = trial_page(model.dump()), .content_type = "text/html; charset=utf-8"});
}

void Service::generate(const HttpRequest& request, const SendReply& send) try {
  if (!batcher_.submit(
          {read_generate_call(request.body, generator_, defaults_, limits_), request.deadline, send})) {
    send(error_reply(HttpStatus::kUnavailable,
                     fmt::format("the queue of {} inputs is full; try again later", limits_.queued_inputs)));
  }
} catch (const TooManyInputs& error) {
  send(error_reply(HttpStatus::kTooLarge, error.what()));
} catch (const InputError& error) {
  send(error_reply(HttpStatus::kBadRequest, error.what()));
} catch (const std::exception& error) {
  send(error_reply(HttpStatus::kInternalError, error.what()));
}

void Service::note_reply(const std::string& path, HttpStatus status, double seconds) {
  ++replies_[status];
  if (path != kGeneratePath || status != HttpStatus::kOk) return;
  ++timed_;
  seconds_ += seconds;
  for (std::size_t i = 0; i < buckets_.size(); ++i) buckets_[i] += seconds <= kBucketSeconds[i] ? 1 : 0;
}

std::string Service::metrics() const {
  std::string text, name;
  const auto start = [&](const char* metric, const char* type, const char* help) {
    name = std::string("kgtrain_serve_") + metric;
    text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  };
  const auto add = [&](const std::string& suffix, auto value) {
    text += fmt::format("{}{} {}\n", name, suffix, value);
  };
  start("responses_total", "counter", "Responses, by their status code.");
  for (const auto& [status, count] : replies_)
    add(fmt::format(R"({{code="{}"}})", static_cast<int>(status)), count);
  start("inputs_total", "counter", "Inputs that the model wrote texts for.");
  add("", batcher_.answered_inputs());
  start("batches_total", "counter", "The batches that they were in.");
  add("", batcher_.batches());
  start("queued_inputs", "gauge", "Inputs that wait for the model.");
  add("", batcher_.queued_inputs());
  start("latency_seconds", "histogram", "From the end of a request to its texts.");
  for (std::size_t i = 0; i < buckets_.size(); ++i)
    add(fmt::format(R"(_bucket{{le="{}"}})", kBucketSeconds[i]), buckets_[i]);
  add(R"(_bucket{le="+Inf"})", timed_);
  add("_sum", seconds_);
  add("_count", timed_);
  return text;
}

}  // namespace kgtrain
