#include "monitor/metrics_log.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace kgtrain {
namespace {

File open_after(const std::filesystem::path& path, std::int64_t last_step) {
  if (!std::filesystem::exists(path)) return {path, File::Mode::kCreate};
  const std::string old_text = read_file(path);
  std::string text;
  std::istringstream lines(old_text);
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json fields = nlohmann::json::parse(line, nullptr, false);
    if (fields.contains("step") && fields["step"] <= last_step) text += line + "\n";
  }
  if (text != old_text) replace_file(path, text);
  return {path, File::Mode::kUpdate};
}

}  // namespace

MetricsLog::MetricsLog(const std::filesystem::path& path, std::int64_t last_step)
    : file_(open_after(path, last_step)), size_(file_.size()) {}

void MetricsLog::append(const nlohmann::ordered_json& line) {
  const std::string text = line.dump() + "\n";
  file_.write_at(size_, std::as_bytes(std::span(text)));
  size_ += std::ssize(text);
}

}  // namespace kgtrain
