#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace kgtrain {

// Lines for the person running the job, on standard error. Every rank may call these with the same
// text: only the rank that speaks for the job prints it.
void log_info(std::string_view message);
void log_warning(std::string_view message);
// Logs "FILE: WHAT: COUNT" for what a reader changed or left out, unless the count is 0.
void log_count(const std::filesystem::path& file, std::int64_t count, std::string_view what);

// Keeps `text` on the terminal's last line, below the log, until it is replaced. "" removes it.
void set_status_line(std::string_view text);

void set_speaks_for_job(bool speaks);
bool speaks_for_job();

// `text` with control characters escaped, so that a user's text cannot forge a line or drive a terminal.
std::string printable(std::string_view text);

}  // namespace kgtrain
