#include "base/log.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <ctime>

namespace kgtrain {
namespace {

std::atomic<bool> speaking{true};

void write_line(std::string_view level, std::string_view message) {
  if (!speaking) return;
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 16> clock{};
  std::strftime(clock.data(), clock.size(), "%H:%M:%S", &local);
  std::fputs(fmt::format("{} {}{}\n", clock.data(), level, printable(message)).c_str(), stderr);
}

}  // namespace

void log_info(std::string_view message) { write_line("", message); }
void log_warning(std::string_view message) { write_line("warning: ", message); }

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
