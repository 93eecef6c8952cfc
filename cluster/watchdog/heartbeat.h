#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cluster/activity.h"

// What a rank and the coordinator say to each other over TCP, a line at a time:
//   coordinator: the job's greeting, so that a rank tells its secret to no other server
//   rank:        the secret, a space and its rank
//   rank:        a heartbeat each tick, in JSON; the coordinator answers each with rank 0's last
//   either:      kGoodbye when it leaves in good order
//   either:      kEnded once it has reported why the job must end
namespace kgtrain {

constexpr const char* kGoodbye = "goodbye";
constexpr const char* kEnded = "ended";

struct JobCredentials {
  std::string greeting;
  std::string secret;
};
JobCredentials random_credentials();

// Compares in constant time.
bool has_secret(const std::string& line, const JobCredentials& credentials);

std::string encode_heartbeat(const RankActivity& activity);
std::optional<RankActivity> decode_heartbeat(const std::string& line);

// How the coordinator or a rank ends a job that has hung. Both are called from its own thread.
struct JobEnding {
  std::function<void(const std::string& reason)> report;
  std::function<void()> exit;
};

}  // namespace kgtrain
