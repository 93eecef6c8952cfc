#pragma once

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
// Whether the lines of a row were joined by quotes that belong to different fields.
bool has_stray_line_break(const std::string& row, char separator);
// For a quote that is never closed.
inline constexpr const char* kQuoteRemedy =
    "close the quote; a field with quotes in it is put in quotes, with its own doubled";

// Also true of a spreadsheet's empty row, and of a horizontal rule.
bool is_blank_row(std::string_view row);
inline bool is_comment(std::string_view row) { return row.starts_with("# "); }

}  // namespace kgtrain
