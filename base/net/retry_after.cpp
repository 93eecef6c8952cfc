#include "base/net/retry_after.h"

#include <curl/curl.h>

#include <algorithm>
#include <ctime>
#include <sstream>

namespace kgtrain {
namespace {

std::string header_of(const HttpResponse& response, const char* name) {
  const auto found = response.headers.find(name);
  return found == response.headers.end() ? "" : found->second;
}

// Seconds, or a date, which counts from the server's own clock.
std::optional<std::int64_t> seconds_in_retry_after(const HttpResponse& response) {
  const std::string value = header_of(response, "retry-after");
  if (value.find_first_not_of("0123456789.") == std::string::npos) return parse_count(value);
  const std::time_t date = curl_getdate(value.c_str(), nullptr);
  if (date < 0) return std::nullopt;
  const std::time_t sent = curl_getdate(header_of(response, "date").c_str(), nullptr);
  return std::max<std::int64_t>(date - (sent < 0 ? std::time(nullptr) : sent), 0);
}

// A list of quotas such as "resolvers";r=0;t=212, with the requests that remain and the seconds to a reset.
std::optional<std::int64_t> seconds_in_rate_limit(const HttpResponse& response) {
  std::optional<std::int64_t> longest;
  std::string value = header_of(response, "ratelimit");
  std::erase(value, ' ');
  std::istringstream quotas(value);
  for (std::string quota; std::getline(quotas, quota, ',');) {
    const auto parameter = [&](std::string_view start) {
      const std::size_t place = quota.find(start);
      return place == std::string::npos ? std::nullopt : parse_count(quota.substr(place + start.size()));
    };
    if (parameter(";r=").value_or(0) == 0) longest = std::max(longest, parameter(";t="));
  }
  return longest;
}

}  // namespace

std::optional<std::chrono::seconds> retry_after(const HttpResponse& response) {
  std::optional<std::int64_t> seconds = seconds_in_retry_after(response);
  if (response.status == 429) seconds = std::max(seconds, seconds_in_rate_limit(response));
  if (!seconds) return std::nullopt;
  return std::chrono::seconds(*seconds);
}

}  // namespace kgtrain
