#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Rows of TSV, CSV and their like.
namespace kgtrain {

using Fields = std::vector<std::string_view>;

// As a separator, this leaves each row as one field.
inline constexpr char kNoSeparator = '\0';
// In order of preference: the earlier ones are rarer within a field.
inline constexpr std::string_view kSeparators = "\t;,|";

// Sets `fields` to views of `row`, trimmed. The separator ' ' stands for any run of spaces and tabs. A field
// may be quoted as spreadsheets do it, with its own quotes doubled; those are undone in `row`.
void split_row(std::string& row, char separator, Fields& fields);
// The same, without the empty fields at the end.
std::vector<std::string> fields_of(std::string row, char separator);

// The row as one field.
std::string unquoted(std::string_view row);

// Whether a quoted field goes on in the next line.
bool ends_inside_quotes(const std::string& row, char separator);

// Also true of a spreadsheet's empty row, and of a horizontal rule.
bool is_blank_row(std::string_view row);
inline bool is_comment(std::string_view row) { return row.starts_with("# "); }

// How a file's rows are laid out. Without labels, they are plain lines.
struct TableLayout {
  char separator = kNoSeparator;
  std::vector<std::string> labels;  // Of each column, by label_of().
  std::size_t spare_fields = 0;     // How many a row may have beyond those.
  std::int64_t first_line = 1;      // Before it are titles and the header.
  std::string header;               // As written; empty if there is none.

  // As split_row, but a row with too few or too many fields is a BadLine.
  void split(std::string& row, Fields& fields) const;
};

}  // namespace kgtrain
