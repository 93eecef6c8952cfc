#include "text/tables/delimited.h"

#include <algorithm>

#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

struct FieldBounds {
  std::size_t start;
  std::size_t stop;              // At the separator or the row's end.
  std::size_t quote = kNowhere;  // The closing one, if the field is quoted as a whole.
  bool unclosed = false;
};

// A name may merely begin with a quote, which is then text.
FieldBounds find_field(const std::string& row, std::size_t from, char separator) {
  const bool by_spaces = separator == ' ';
  const auto stop_from = [&](std::size_t at) {
    return std::min(by_spaces ? row.find_first_of(" \t", at) : row.find(separator, at), row.size());
  };
  const std::size_t start = std::min(row.find_first_not_of(by_spaces ? " \t" : " ", from), row.size());
  if (row[start] != '"') return {start, stop_from(start)};
  std::size_t quote = row.find('"', start + 1);
  while (quote != kNowhere && row[quote + 1] == '"') quote = row.find('"', quote + 2);
  if (quote == kNowhere) return {.start = start, .stop = stop_from(start), .unclosed = true};
  const std::size_t stop = stop_from(quote);
  if (row.find_first_not_of(' ', quote + 1) < stop) return {start, stop_from(start)};
  return {start, stop, quote};
}

}  // namespace

void split_row(std::string& row, char separator, Fields& fields) {
  fields.clear();
  for (std::size_t from = 0; from <= row.size();) {
    const FieldBounds field = find_field(row, from, separator);
    if (separator == ' ' && field.start == row.size()) return;
    std::size_t end = field.stop;
    if (field.quote != kNowhere) {
      end = field.start;
      for (std::size_t next = field.start + 1; next < field.quote; ++next) {
        if (row[next] == '"') ++next;
        row[end++] = row[next];
      }
    }
    fields.push_back(trimmed(std::string_view(row).substr(field.start, end - field.start)));
    from = field.stop + 1;
  }
}

std::vector<std::string> fields_of(std::string row, char separator) {
  Fields fields;
  split_row(row, separator, fields);
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return {fields.begin(), fields.end()};
}

std::string unquoted(std::string_view row) {
  const std::vector<std::string> fields = fields_of(std::string(row), kNoSeparator);
  return fields.empty() ? "" : fields.front();
}

bool ends_inside_quotes(const std::string& row, char separator) {
  for (std::size_t from = 0; from <= row.size();) {
    const FieldBounds field = find_field(row, from, separator);
    if (field.unclosed) return true;
    from = field.stop + 1;
  }
  return false;
}

bool has_stray_line_break(const std::string& row, char separator) {
  for (std::size_t from = 0; from <= row.size();) {
    const FieldBounds field = find_field(row, from, separator);
    const std::string_view text = std::string_view(row).substr(field.start, field.stop - field.start);
    const std::size_t line_break = text.find('\n');
    // In TSV a stray quote must not swallow the rows up to the next one.
    if (line_break != kNowhere &&
        (field.quote == kNowhere || (separator == '\t' && text.find('\t', line_break) != kNowhere)))
      return true;
    from = field.stop + 1;
  }
  return false;
}

bool is_blank_row(std::string_view row) {
  row = trimmed(row);
  return row.find_first_not_of(" \t,;|-\"") == kNowhere && std::ranges::count(row, '"') % 2 == 0;
}

}  // namespace kgtrain
