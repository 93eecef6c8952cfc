#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace kgtrain {

// Lines for the person running the job, on standard error. Every rank may call these with the same
// text: only one rank prints it, the one for which speaks_for_job() is true.
void log_info(std::string_view message);
void log_warning(std::string_view message);
// Logs "FILE: WHAT: COUNT" for what a reader changed or left out, unless the count is 0.
void log_count(const std::filesystem::path& file, std::int64_t count, std::string_view what);

// As log_info, for a line that programs look for by its `event` and read through its `fields`.
void log_event(std::string_view event, std::string_view message, const nlohmann::json& fields);
void log_warning_event(std::string_view event, std::string_view message, const nlohmann::json& fields);
// Passes the job's error to the listener without printing it, since the caller prints it.
void log_failure(std::string_view message);

struct LogEntry {
  std::string_view level;  // "info", "warning" or "error".
  std::string_view event;  // "message" unless it has a name.
  std::string_view message;
  const nlohmann::json& fields;
};
// Hands every later entry to `listener` too, on every rank and on the thread that logs. Call it before
// other threads start.
void set_log_listener(std::function<void(const LogEntry&)> listener);

// Keeps `text` on the terminal's last line, below the log, until it is replaced. "" removes it.
void set_status_line(std::string_view text);

void set_speaks_for_job(bool speaks);
bool speaks_for_job();

// `text` with control characters escaped, so that a user's text cannot forge a line or drive a terminal.
std::string printable(std::string_view text);

}  // namespace kgtrain
