#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

// The names of a job's log and status files. docs/monitoring.md has their formats.
namespace kgtrain {

// In the run's folder.
constexpr const char* kJobLogFile = "job.log";
constexpr const char* kEventsFile = "events.jsonl";
constexpr const char* kStatusFile = "status.json";
// In a stage's.
constexpr const char* kMetricsFile = "metrics.jsonl";
constexpr const char* kSamplesFile = "samples.jsonl";

using JsonLine = nlohmann::ordered_json;

// Seconds since 1970, to the millisecond.
double unix_time();

// On one line, with bytes that are not UTF-8 replaced.
std::string json_text(const JsonLine& value);

// The objects of a log that a job may be writing, or was killed writing: a line that is cut short is left
// out. A missing file has none.
std::vector<JsonLine> read_json_lines(const std::filesystem::path& path);

// Whether a field of metrics.jsonl is an evaluation's score, as opposed to one that every line has.
bool is_score(const std::string& field);

// The lines with the last line's step.
JsonLine lines_of_last_step(const std::vector<JsonLine>& lines);

}  // namespace kgtrain
