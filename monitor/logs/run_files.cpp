#include "monitor/logs/run_files.h"

#include <chrono>
#include <set>
#include <sstream>

#include "base/files.h"

namespace kgtrain {

double unix_time() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return static_cast<double>(std::chrono::duration_cast<std::chrono::milliseconds>(now).count()) / 1000;
}

std::string json_text(const JsonLine& value) {
  return value.dump(-1, ' ', false, JsonLine::error_handler_t::replace);
}

std::vector<JsonLine> read_json_lines(const std::filesystem::path& path) {
  std::vector<JsonLine> objects;
  if (!std::filesystem::exists(path)) return objects;
  std::istringstream lines(read_file(path));
  for (std::string line; std::getline(lines, line);) {
    JsonLine object = JsonLine::parse(line, nullptr, /*allow_exceptions=*/false);
    if (object.is_object()) objects.push_back(std::move(object));
  }
  return objects;
}

bool is_score(const std::string& field) {
  static const std::set<std::string> others{"step",     "time",   "loss",    "lr",           "grad_norm",
                                            "examples", "tokens", "seconds", "skipped_steps"};
  return !others.contains(field) && !field.ends_with("_seconds") && !field.ends_with("_per_second") &&
         !field.ends_with("_bytes");
}

JsonLine lines_of_last_step(const std::vector<JsonLine>& lines) {
  JsonLine last = JsonLine::array();
  for (const JsonLine& line : lines) {
    if (line.value("step", 0) == lines.back().value("step", 0)) last.push_back(line);
  }
  return last;
}

}  // namespace kgtrain
