#include "base/terminal/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/log.h"
#include "base/terminal/terminal.h"

namespace kgtrain {
namespace {

using namespace std::chrono_literals;

constexpr auto kBarInterval = 200ms;
constexpr auto kFirstLineDelay = 5s;
constexpr auto kLineInterval = 30s;

}  // namespace

std::string duration_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

Progress::Progress(std::string label, std::int64_t total, std::string unit, std::int64_t start)
    : label_(std::move(label)),
      total_(total),
      unit_(std::move(unit)),
      start_(start),
      done_(start),
      next_display_(started_ + (terminal_columns() ? kBarInterval : kFirstLineDelay)) {}

Progress::~Progress() {
  if (!shown_) return;
  set_status_line("");
  log_info(label_ + ": " + figures());
}

void Progress::update(std::int64_t done, std::string_view note) {
  if (!speaks_for_job()) return;
  done_ = done;
  if (!note.empty()) note_ = note;
  updated_ = Clock::now();
  if (updated_ < next_display_) return;
  shown_ = true;
  if (const auto columns = terminal_columns()) {
    set_status_line(bar(*columns));
    next_display_ = updated_ + kBarInterval;
  } else {
    // The destructor reports the end.
    if (done_ != total_) log_info(label_ + ": " + figures());
    next_display_ = updated_ + kLineInterval;
  }
}

std::string Progress::figures() const {
  const bool in_bytes = unit_ == "bytes";
  const auto amount = [&](std::int64_t count) {
    return in_bytes ? fmt::format("{:.1f}", count / 1e6) : std::to_string(count);
  };
  const std::string unit = in_bytes ? "MB" : unit_;
  std::string text = amount(done_) + (total_ > 0 ? "/" + amount(total_) : "") + " " + unit;
  const double seconds = std::chrono::duration<double>(updated_ - started_).count();
  if (done_ > start_ && seconds > 0) {
    const double rate = (done_ - start_) / seconds;
    const double shown_rate = in_bytes ? rate / 1e6 : rate;
    text += fmt::format(", {:.{}f} {}/s, ", shown_rate, shown_rate < 10 ? 2 : shown_rate < 100 ? 1 : 0, unit);
    text +=
        done_ < total_ ? duration_text((total_ - done_) / rate) + " left" : "in " + duration_text(seconds);
  }
  return note_.empty() ? text : text + ", " + note_;
}

std::string Progress::bar(int columns) const {
  const std::string text = figures();
  const int width = std::min(30, columns - static_cast<int>(label_.size() + text.size()) - 5);
  if (total_ <= 0 || width < 5) return label_ + ": " + text;
  const int filled = static_cast<int>(width * std::clamp(static_cast<double>(done_) / total_, 0.0, 1.0));
  return fmt::format("{} [{:-<{}}] {}", label_, std::string(filled, '#'), width, text);
}

}  // namespace kgtrain
