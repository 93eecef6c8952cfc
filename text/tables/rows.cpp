#include "text/tables/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/log.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

void join_quoted_lines(SampledFile& file, char separator, std::string& row) {
  const char* remedy = "close the quote; a field with quotes in it is put in quotes, with its own doubled";
  int lines = 1;
  for (std::string line; ends_inside_quotes(row, separator);) {
    const std::size_t joint = row.size();
    do {
      if (++lines > kMaxLinesInRow || row.size() > kMaxLineBytes || !file.next(line))
        throw BadLine(fmt::format("a quote is not closed within {} lines", kMaxLinesInRow), remedy);
      row.append("\n").append(line);
    } while (line.find('"') == std::string::npos);
    // In TSV a stray quote must not swallow the rows up to the next one.
    if (separator == '\t' && row.find('\t', joint) < row.find('"', joint))
      throw BadLine("a quote is not closed before the next row", remedy);
  }
}

Record split_record(SampledFile& file, const TableLayout& layout, std::string& row) {
  join_quoted_lines(file, layout.separator, row);
  Fields fields;
  layout.split(row, fields);
  for (const std::string_view field : fields) {
    if (field.size() > 2 && field.starts_with('[') && field.ends_with(']') && looks_like_json(field))
      throw BadLine("a field holds a list as a program prints it", "save the table as JSON Lines");
  }
  return {layout.labels, fields};
}

}  // namespace

void read_rows(SampledFile& file, const TableLayout& layout, const std::function<void(Row&)>& use) {
  const bool is_json = file.is_json();
  std::int64_t passed_over = 0;
  std::map<std::string, std::int64_t> unread;
  bool follows_blank = false;
  for (std::string line; file.next(line);) {
    if (is_blank_row(line)) {
      follows_blank = true;
      continue;
    }
    // Files joined with `cat` repeat their header.
    if (file.location().line < layout.first_line || is_comment(line) || line == layout.header) {
      ++passed_over;
      continue;
    }
    Row row{.where = file.location(), .follows_blank = std::exchange(follows_blank, false)};
    try {
      if (!layout.labels.empty() && !line.starts_with("{\"")) {
        row.record = split_record(file, layout, line);
      } else if (looks_like_json(line) != is_json) {
        throw BadLine("the file mixes JSON with plain lines", "start a title or comment with '# '");
      } else if (is_json) {
        row.record = Record::from_json_line(line);
      } else {
        row.line = trimmed(line);
      }
      use(row);
    } catch (const BadLine& problem) {
      throw InputError({row.where, problem.what()});
    }
    if (!row.record) continue;
    for (const std::string& label : row.record->labels_left()) ++unread[label];
  }
  const std::filesystem::path& name = file.location().file;
  log_count(name, passed_over, "titles, headers and comments passed over");
  for (const auto& [label, rows] : unread)
    log_count(name, rows, fmt::format("values of '{}' not read", label));
}

}  // namespace kgtrain
