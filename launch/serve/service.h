#pragma once

#include <array>
#include <map>
#include <string>

#include "launch/serve/batcher.h"
#include "launch/serve/exchange.h"

namespace kgtrain {

// The routes of `kgtrain serve`, and who may use them. All calls come from the server's thread.
class Service {
 public:
  // `token` is empty for none.
  Service(const Generator& generator, GenerationRequest defaults, const ServeLimits& limits,
          std::string token, Batcher& batcher)
      : generator_(generator),
        defaults_(std::move(defaults)),
        limits_(limits),
        token_(std::move(token)),
        batcher_(batcher) {}

  // It sends at once, later, or never if the deadline passes.
  void handle(const HttpRequest& request, const SendReply& send);
  // For the metrics: of every reply, the server's own too.
  void note_reply(const std::string& path, HttpStatus status, double seconds);

 private:
  static constexpr std::array kBucketSeconds{0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0};

  std::optional<HttpReply> refusal_of(const HttpRequest& request) const;
  void generate(const HttpRequest& request, const SendReply& send);
  std::string metrics() const;

  const Generator& generator_;
  GenerationRequest defaults_;
  ServeLimits limits_;
  std::string token_;
  Batcher& batcher_;
  std::map<HttpStatus, std::int64_t> replies_;
  std::array<std::int64_t, kBucketSeconds.size()> buckets_{};  // These three are of texts that were sent.
  std::int64_t timed_ = 0;
  double seconds_ = 0;
};

}  // namespace kgtrain
