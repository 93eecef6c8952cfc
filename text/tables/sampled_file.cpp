#include "text/tables/sampled_file.h"

#include <algorithm>

#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kSampleLines = 20;
// Each sampled line is split many times over.
constexpr std::size_t kSampleBytesOfLine = std::size_t{1} << 20;
constexpr std::size_t kSampleBytesOfComment = 4096;

}  // namespace

bool looks_like_json(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('{') && !line.starts_with('[')) return false;
  const std::string_view rest = trimmed(line.substr(1));
  return rest.empty() || rest.find_first_of("\"'{}[]") == 0;
}

std::size_t SampledFile::Row::filled() const { return fields.size() - std::ranges::count(fields, ""); }

SampledFile::SampledFile(LineReader lines) : lines_(std::move(lines)), location_(lines_.location()) {
  for (std::string line; sample_.size() < kSampleLines && lines_.next(line);) {
    if (is_comment(line) && sample_.empty()) opening_comment_ = line.substr(2, kSampleBytesOfComment);
    if (!is_blank_row(line) && !is_comment(line))
      sample_.push_back({line.substr(0, kSampleBytesOfLine), lines_.location().line});
    ahead_.push_back(line);
  }
}

SampledFile::Rows SampledFile::rows(char separator) const {
  std::vector<Row>& rows = rows_[separator];
  if (!rows.empty()) return rows;
  for (std::size_t next = 0; next < sample_.size();) {
    const Line& first = sample_[next++];
    std::string text = first.text;
    while (next < sample_.size() && ends_inside_quotes(text, separator)) text += '\n' + sample_[next++].text;
    rows.push_back({&first, fields_of(std::move(text), separator)});
  }
  return rows;
}

SampledFile::Rows SampledFile::rows_below_titles(char separator) const {
  const Rows all = rows(separator);
  const auto first = std::ranges::find_if(all, [](const Row& row) { return row.filled() > 1; });
  return first == all.end() ? all : Rows(first, all.end());
}

std::string_view SampledFile::first_line() const {
  const auto first =
      std::ranges::find_if(sample_, [](const Line& line) { return !trimmed(line.text).starts_with('#'); });
  return first == sample_.end() ? "" : trimmed(first->text);
}

bool SampledFile::next(std::string& line) {
  if (!ahead_.empty()) {
    line = std::move(ahead_.front());
    ahead_.pop_front();
  } else if (!lines_.next(line)) {
    return false;
  }
  ++location_.line;
  return true;
}

bool SampledFile::skip(std::int64_t lines) {
  location_.line += lines;
  for (; lines > 0 && !ahead_.empty(); --lines) ahead_.pop_front();
  return lines_.skip(lines);
}

}  // namespace kgtrain
