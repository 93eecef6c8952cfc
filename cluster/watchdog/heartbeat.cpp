#include "cluster/watchdog/heartbeat.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <array>

#include "base/error.h"

namespace kgtrain {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankActivity, stage, step, activity, waiting, background, progress,
                                   background_progress, peak_host_bytes, gpu_collectives, gpu_waits_in)

JobCredentials random_credentials() {
  std::array<std::uint64_t, 3> words{};
  if (::getentropy(words.data(), sizeof words) != 0) throw Error(errno_details({}, "draw the job's secret"));
  return {fmt::format("kgtrain {:016x}", words[0]), fmt::format("{:016x}{:016x}", words[1], words[2])};
}

bool has_secret(const std::string& line, const JobCredentials& credentials) {
  const std::string& secret = credentials.secret;
  if (line.size() <= secret.size()) return false;
  int difference = 0;
  for (std::size_t index = 0; index < secret.size(); ++index) difference |= line[index] ^ secret[index];
  return difference == 0;
}

std::string encode_heartbeat(const RankActivity& activity) {
  return nlohmann::json(activity).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<RankActivity> decode_heartbeat(const std::string& line) try {
  return nlohmann::json::parse(line).get<RankActivity>();
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

}  // namespace kgtrain
