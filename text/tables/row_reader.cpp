#include "text/tables/row_reader.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/io/json_input.h"

namespace kgtrain {
namespace {

constexpr char kEndOfText = '\0';
constexpr const char* kArrayRemedy = "write it as [{...}, {...}], or copy the file again if it is cut short";

}  // namespace

RowReader::RowReader(SampledFile& file, const TableLayout& layout)
    : file_(file),
      separator_(layout.separator),
      first_line_(layout.first_line),
      is_array_(layout.roles.empty() && file.is_json() && file.first_line().starts_with('[')),
      has_quoting_(!layout.roles.empty() || (layout.kind != nullptr && layout.separator != kNoSeparator)),
      location_(file.location()) {}

bool RowReader::next(std::string& row) {
  if (is_array_) {
    if (!next_in_array(row)) return false;
  } else {
    if (!file_.next(row)) return false;
    location_.line = file_.location().line;
    if (has_quoting_ && location_.line >= first_line_ && row.find('"') != std::string::npos &&
        !is_comment(row) && !row.starts_with("{\""))
      join_quoted_lines(row);
  }
  ++rows_;
  return true;
}

bool RowReader::skip(std::int64_t rows) {
  if (!has_quoting_ && !is_array_) {
    rows_ += rows;
    return file_.skip(rows);
  }
  // Only the quotes show where a row ends.
  for (std::string row; rows > 0; --rows) {
    if (!next(row)) return false;
  }
  return true;
}

void RowReader::join_quoted_lines(std::string& row) {
  int lines = 1;
  while (ends_inside_quotes(row, separator_)) {
    do {
      if (++lines > kMaxLinesInRow || row.size() > kMaxLineBytes || !file_.next(line_))
        throw InputError(
            {location_, fmt::format("a quote is not closed within {} lines", kMaxLinesInRow), kQuoteRemedy});
      row.append("\n").append(line_);
    } while (line_.find('"') == std::string::npos);
  }
  if (lines > 1 && has_stray_line_break(row, separator_))
    throw InputError({location_, "a quote is not closed before the next row", kQuoteRemedy});
}

char RowReader::next_token() {
  while ((position_ = line_.find_first_not_of(" \t\r", position_)) == std::string::npos) {
    if (!file_.next(line_)) return kEndOfText;
    position_ = is_comment(line_) ? line_.size() : 0;
  }
  location_.line = file_.location().line;
  return line_[position_++];
}

bool RowReader::next_in_array(std::string& row) {
  const auto fail = [&](const char* expected) {
    return InputError({location_, fmt::format("expected {} in the JSON array", expected), kArrayRemedy});
  };
  char token = next_token();
  if (token == (rows_ == 0 ? '[' : ',')) {
    token = next_token();
    if (token != '{' && (token != ']' || rows_ > 0)) throw fail("an object");
  } else if (token != ']') {
    throw fail(rows_ == 0 ? "'['" : "',' or ']'");
  }
  if (token == '{') {
    read_object(row);
    return true;
  }
  if (next_token() != kEndOfText)
    throw InputError({location_, "there is more after the JSON array", kArrayRemedy});
  return false;
}

void RowReader::read_object(std::string& row) {
  row = "{";
  bool in_string = false, is_escaped = false;
  for (int depth = 1; depth > 0;) {
    if (position_ == line_.size()) {
      if (row.size() > kMaxLineBytes)
        throw InputError(
            {location_, fmt::format("the object is longer than {} MiB", kMaxLineBytes >> 20), kArrayRemedy});
      if (!file_.next(line_)) break;
      position_ = 0;
      row += '\n';
      continue;
    }
    const char byte = line_[position_++];
    row += byte;
    if (byte == '"' && !is_escaped) in_string = !in_string;
    is_escaped = in_string && byte == '\\' && !is_escaped;
    if (!in_string) depth += byte == '{' ? 1 : byte == '}' ? -1 : 0;
  }
  // Here the error can name the line within the object.
  if (!nlohmann::json::accept(row)) parse_json_object(row, location_);
}

}  // namespace kgtrain
