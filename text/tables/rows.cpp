#include "text/tables/rows.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "base/log.h"
#include "text/tables/row_reader.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// A file with other keys in each record must not flood the log.
constexpr std::size_t kMostNamesToReport = 20;

Record split_record(const TableLayout& layout, std::string& row) {
  Fields fields;
  layout.split(row, fields);
  for (std::size_t place = 0; place < layout.roles.size(); ++place) {
    const std::string_view field = fields[place];
    if (!layout.roles[place].empty() && field.size() > 2 && field.starts_with('[') && field.ends_with(']') &&
        looks_like_json(field))
      throw BadLine("a field holds a list as a program prints it", "save the table as JSON Lines");
  }
  return {layout, fields};
}

}  // namespace

void log_columns(const std::filesystem::path& file, const TableLayout& layout) {
  if (layout.roles.empty()) return;
  log_info(fmt::format("{}: columns{}: {:.1000}", file.string(),
                       layout.names.empty() ? ", without a header" : "", layout.columns_text()));
}

void log_first_record(const Location& where, std::string_view record) {
  log_info(describe({where, fmt::format("the first record is read as {:.500}", record)}));
}

void read_rows(SampledFile& file, const TableLayout& layout, const std::function<void(Row&)>& use) {
  const bool is_json = file.is_json();
  const std::filesystem::path& name = file.location().file;
  RowReader rows(file, layout);
  JsonRecords objects(layout);
  std::int64_t passed_over = 0;
  std::map<std::string, std::int64_t> unread;
  bool follows_blank = false, is_first = true;
  for (std::string line; rows.next(line);) {
    if (is_blank_row(line)) {
      follows_blank = true;
      continue;
    }
    // Files joined with `cat` repeat their header.
    if (rows.location().line < layout.first_line || is_comment(line) || line == layout.header) {
      ++passed_over;
      continue;
    }
    Row row{.where = rows.location(), .follows_blank = std::exchange(follows_blank, false)};
    try {
      if (!layout.roles.empty() && !line.starts_with("{\"")) {
        row.record = split_record(layout, line);
      } else if (looks_like_json(line) != is_json) {
        throw BadLine("the file mixes JSON with plain lines", "start a title or comment with '# '");
      } else if (is_json) {
        row.record = objects.from_line(line);
      } else {
        row.line = trimmed(line);
      }
      if (std::exchange(is_first, false)) log_columns(name, objects.layout());
      use(row);
    } catch (const BadLine& problem) {
      throw InputError({row.where, problem.what()});
    }
    if (!row.record) continue;
    for (const std::string& column : row.record->names_left()) {
      if (unread.size() < kMostNamesToReport || unread.contains(column)) ++unread[column];
    }
  }
  log_count(name, passed_over, "titles, headers and comments passed over");
  for (const auto& [column, count] : unread)
    log_count(name, count, fmt::format("values of '{}' not read", column));
}

}  // namespace kgtrain
