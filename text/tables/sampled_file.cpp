#include "text/tables/sampled_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kSampleLines = 20;
// Each sampled line is split many times over.
constexpr std::size_t kSampleBytesOfLine = std::size_t{1} << 20;

std::size_t count_filled(const std::string& row, char separator) {
  return std::ranges::count_if(fields_of(row, separator),
                               [](const std::string& one) { return !one.empty(); });
}

bool is_pair(const std::string& row, char separator) {
  const std::vector<std::string> fields = fields_of(row, separator);
  if (fields.size() != 2 || !looks_like_sentence(fields[1])) return false;
  // A comma with a space after it is punctuation, unless quotes show that it separates.
  return separator == '\t' || !trimmed(row).ends_with(" " + fields[1]);
}

}  // namespace

bool looks_like_json(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('{') && !line.starts_with('[')) return false;
  const std::string_view rest = trimmed(line.substr(1));
  return rest.empty() || rest.find_first_of("\"'{}[]") == 0;
}

bool looks_like_sentence(std::string_view text) {
  const auto words = std::ranges::count(text, ' ') + 1;
  return words >= 6 || (words >= 3 && text.find_last_of(".!?") == text.size() - 1);
}

SampledFile::SampledFile(LineReader lines) : lines_(std::move(lines)), location_(lines_.location()) {
  for (std::string line; sample_.size() < kSampleLines && lines_.next(line);) {
    if (!is_blank_row(line) && !is_comment(line))
      sample_.push_back({line.substr(0, kSampleBytesOfLine), lines_.location().line});
    ahead_.push_back(line);
  }
}

std::string_view SampledFile::first_line() const {
  const auto first =
      std::ranges::find_if(sample_, [](const Line& line) { return !trimmed(line.text).starts_with('#'); });
  return first == sample_.end() ? "" : trimmed(first->text);
}

char SampledFile::find_separator(std::string_view separators, std::size_t fields) const {
  for (const char separator : separators) {
    const auto rows = std::ranges::count_if(
        sample_, [&](const Line& line) { return fields_of(line.text, separator).size() >= fields; });
    if (rows > 0 && 2 * rows >= std::ssize(sample_)) return separator;
  }
  return kNoSeparator;
}

std::optional<TableLayout> SampledFile::find_header(const std::vector<Column>& columns,
                                                    std::string_view separators) const {
  if (is_json()) return std::nullopt;
  for (const Line& line : sample_) {
    if (looks_like_json(line.text)) continue;
    for (const char separator : separators) {
      TableLayout layout{.first_line = line.number + 1, .header = line.text};
      for (const std::string& name : fields_of(line.text, separator)) layout.labels.push_back(label_of(name));
      const auto is_there = [&](const Column& column) { return column.place_in(layout.labels).has_value(); };
      if (!std::ranges::all_of(columns, is_there)) continue;
      if (layout.labels.size() == 1) return layout;
      layout.separator = separator;
      for (const Line* title = sample_.data(); title != &line; ++title) {
        if (count_filled(title->text, separator) < layout.labels.size()) continue;
        throw InputError(
            {{location_.file, title->number},
             fmt::format("this could be a row or a title: the header is on line {}", line.number),
             "move it below the header, or start it with '# '"});
      }
      return layout;
    }
  }
  return std::nullopt;
}

std::optional<TableLayout> SampledFile::find_pairs(const Column& input) const {
  if (is_json()) return std::nullopt;
  for (const char separator : {'\t', ';', ','}) {
    const auto pairs =
        std::ranges::count_if(sample_, [&](const Line& line) { return is_pair(line.text, separator); });
    if (pairs == 0 || 2 * pairs < std::ssize(sample_)) continue;
    TableLayout layout = without_header(separator, {input.labels[0], "sentence"});
    const Line& first = *std::ranges::find(sample_, layout.first_line, &Line::number);
    const auto is_word = [](const std::string& name) {
      return name.find_first_of(" .") == std::string::npos;
    };
    if (std::ranges::all_of(fields_of(first.text, separator), is_word)) {
      layout.header = first.text;
      ++layout.first_line;
    }
    return layout;
  }
  return std::nullopt;
}

TableLayout SampledFile::without_header(char separator, std::vector<std::string> labels) const {
  const auto first =
      std::ranges::find_if(sample_, [&](const Line& line) { return count_filled(line.text, separator) > 1; });
  return {.separator = separator,
          .labels = std::move(labels),
          .first_line = first == sample_.end() ? 1 : first->number};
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

}  // namespace kgtrain
