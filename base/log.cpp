#include "base/log.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <mutex>

#include "base/io/utf8.h"
#include "base/terminal/terminal.h"

namespace kgtrain {
namespace {

std::atomic<bool> speaking{true};
std::mutex output_mutex;
std::string status_line;  // Guarded by output_mutex.
std::function<void(const LogEntry&)> log_listener;

// mpirun forwards only whole lines. So each write ends with a step up and a newline, which leave the cursor
// at the start of the status line.
constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr std::string_view kStayOnLine = "\x1bM\n";

void write_line(std::string_view level, std::string_view message) {
  if (!speaking) return;
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 16> clock{};
  std::strftime(clock.data(), clock.size(), "%H:%M:%S", &local);
  std::string line = fmt::format("{} {}{}\n", clock.data(), level, printable(message));
  const std::scoped_lock lock(output_mutex);
  if (!status_line.empty()) line = fmt::format("{}{}{}{}", kEraseLine, line, status_line, kStayOnLine);
  std::fputs(line.c_str(), stderr);
}

void tell_listener(const LogEntry& entry) {
  if (log_listener) log_listener(entry);
}

}  // namespace

void log_info(std::string_view message) { log_event("message", message, {}); }
void log_warning(std::string_view message) { log_warning_event("message", message, {}); }

void log_event(std::string_view event, std::string_view message, const nlohmann::json& fields) {
  write_line("", message);
  tell_listener({"info", event, message, fields});
}

void log_warning_event(std::string_view event, std::string_view message, const nlohmann::json& fields) {
  write_line("warning: ", message);
  tell_listener({"warning", event, message, fields});
}

void log_failure(std::string_view message) { tell_listener({"error", "failure", message, {}}); }

void set_log_listener(std::function<void(const LogEntry&)> listener) { log_listener = std::move(listener); }

void log_count(const std::filesystem::path& file, std::int64_t count, std::string_view what) {
  if (count > 0) log_info(fmt::format("{}: {}: {}", file.string(), what, count));
}

void set_status_line(std::string_view text) {
  const auto columns = terminal_columns();
  if (!speaking || !columns) return;
  // A line that wraps cannot be erased.
  std::string line = printable(text).substr(0, *columns - 1);
  line.resize(valid_utf8_prefix(line));
  const std::scoped_lock lock(output_mutex);
  status_line = line;
  std::fputs(fmt::format("{}{}{}", kEraseLine, status_line, kStayOnLine).c_str(), stderr);
}

void set_speaks_for_job(bool speaks) { speaking = speaks; }
bool speaks_for_job() { return speaking; }

std::string printable(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x20 || byte == 0x7f) {
      escaped += fmt::format("\\x{:02x}", byte);
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace kgtrain
