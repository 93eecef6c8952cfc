#include "monitor/web/run_status.h"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>

#include "base/error.h"
#include "base/log.h"
#include "base/terminal/progress.h"
#include "cluster/job.h"

namespace kgtrain {
namespace {

// A job writes its status every two seconds, but NFS may show an old file for a minute.
constexpr double kSilenceOfTheDead = 90;
constexpr std::size_t kMostRanksListed = 16;

// The first failure of the last job; empty if it has logged none.
std::string logged_failure(const std::filesystem::path& output) {
  std::string failure;
  for (const JsonLine& event : read_json_lines(output / kEventsFile)) {
    const std::string name = event.value("event", "");
    if (name == "start") failure.clear();
    if (name != "failure" || !failure.empty()) continue;
    failure = fmt::format("{} (reported by rank {} on {})", event.value("message", ""),
                          event.value("rank", 0), event.value("host", ""));
  }
  return failure;
}

bool has_vanished(const JsonLine& status) {
  const JsonLine& first = status.at("ranks").at(0);
  if (first.at("host") == host_name() && ::kill(first.at("pid").get<pid_t>(), 0) != 0 && errno == ESRCH)
    return true;
  return unix_time() - status.at("updated").get<double>() > kSilenceOfTheDead;
}

void record_failure(JsonLine& status, const std::string& reason) {
  status["state"] = "failed";
  status["reason"] = reason;
  for (JsonLine& stage : status.at("stages")) {
    if (stage.at("state") != "running") continue;
    stage["state"] = "unfinished";
    stage["seconds_left"] = nullptr;
  }
}

std::string text_at(const JsonLine& object, const char* key) { return printable(object.value(key, "")); }

std::string stage_line(const JsonLine& stage) {
  std::string details;
  const auto add = [&](const std::string& detail) { details += (details.empty() ? "" : ", ") + detail; };
  const std::int64_t step = stage.at("step");
  if (stage.at("steps").is_number()) {
    add(fmt::format("step {} of {}", step, stage["steps"].get<std::int64_t>()));
  } else if (step > 0) {
    add(fmt::format("step {}", step));
  }
  if (stage.at("seconds_left").is_number()) add(duration_text(stage["seconds_left"]) + " left");
  const JsonLine& metrics = stage.at("metrics");
  if (metrics.contains("loss") && metrics["loss"].is_number()) {
    add(fmt::format("loss {:.4f}", metrics["loss"].get<double>()));
  } else if (metrics.value("skipped_steps", 0) > 0) {  // Else the stage trains nothing.
    add("loss not finite");
  }
  if (const double rate = metrics.value("tokens_per_second", 0.0); rate > 0)
    add(fmt::format("{:.0f} tokens/s", rate));
  for (const auto& [name, score] : stage.at("scores").items()) {
    if (score.is_number()) add(fmt::format("{} {:.5g}", printable(name), score.get<double>()));
  }
  const std::string line =
      fmt::format("  {:<12} {:<11} {}", text_at(stage, "name"), text_at(stage, "state"), details);
  return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
}

bool stands_out(const JsonLine& rank) {
  return rank.contains("slowdown") || rank.value("silent_seconds", 0.0) > 1;
}

std::string rank_line(const JsonLine& rank, bool running) {
  std::string line = fmt::format("  rank {:<4} {}, pid {}", rank.value("rank", 0), text_at(rank, "host"),
                                 rank.value("pid", 0));
  if (running && rank.value("step", 0) > 0) line += fmt::format(", step {}", rank.value("step", 0));
  if (running && !text_at(rank, "activity").empty())
    line += fmt::format(", in '{}'", text_at(rank, "activity"));
  if (const double bytes = rank.value("peak_host_bytes", 0.0); bytes > 0)
    line += fmt::format(", {:.2f} GiB", bytes / 0x1p30);
  if (rank.contains("slowdown"))
    line += fmt::format(", SLOW: {:.2f} times the median", rank.value("slowdown", 0.0));
  if (const double silence = rank.value("silent_seconds", 0.0); silence > 1)
    line += fmt::format(", SILENT for {:.0f} s", silence);
  return line + "\n";
}

}  // namespace

JsonLine read_run_status(const std::filesystem::path& output) try {
  std::vector<JsonLine> lines = read_json_lines(output / kStatusFile);
  if (lines.empty()) {
    throw InputError({{output},
                      fmt::format("no job has left a {} here", kStatusFile),
                      "name a run's `output` folder, once its job has started"});
  }
  JsonLine& status = lines.front();
  if (status.at("state") == "done" || status["state"] == "stopped") return status;
  if (const std::string failure = logged_failure(output); !failure.empty()) {
    record_failure(status, failure);
  } else if (status["state"] == "failed") {
    record_failure(status, "the cause is not in the job's log; see what the launcher printed");
  } else if (has_vanished(status)) {
    record_failure(status, "the job ended without a word, as when it is killed or its host is lost");
  }
  return status;
} catch (const nlohmann::json::exception& error) {
  throw InputError({{output / kStatusFile},
                    fmt::format("this is not a job's status ({})", error.what()),
                    "the run's next job writes it anew"});
}

std::string status_text(const JsonLine& status) {
  const bool running = status.at("state") == "running";
  std::string text = fmt::format("{}: {}", text_at(status, "run"), text_at(status, "state"));
  // A job that has not started has no ranks, and no times.
  if (!status.at("ranks").empty()) {
    const double updated = status.at("updated");
    text += fmt::format(" {} {}, as of {} ago", running ? "for" : "after",
                        duration_text(updated - status.at("started").get<double>()),
                        duration_text(std::max(unix_time() - updated, 0.0)));
  }
  text += "\n";
  if (!text_at(status, "reason").empty()) text += text_at(status, "reason") + "\n";
  if (running && !text_at(status, "url").empty())
    text += fmt::format("live page: {} on {}\n", text_at(status, "url"),
                        text_at(status.at("ranks").at(0), "host"));
  text += "\n";
  for (const JsonLine& stage : status.at("stages")) text += stage_line(stage);
  text += "\n";
  const JsonLine& ranks = status.at("ranks");
  std::size_t left_out = 0;
  for (std::size_t index = 0; index < ranks.size(); ++index) {
    if (index < kMostRanksListed || stands_out(ranks[index])) {
      text += rank_line(ranks[index], running);
    } else {
      ++left_out;
    }
  }
  if (left_out > 0)
    text += fmt::format("  and {} more ranks, none slow or silent; --json lists all\n", left_out);
  return text;
}

}  // namespace kgtrain
