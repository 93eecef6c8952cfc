#pragma once

#include <cstdint>
#include <string>

#include "text/tables/layout.h"

namespace kgtrain {

// A quoted field can hold line breaks.
inline constexpr int kMaxLinesInRow = 1000;

// Streams a file's rows: its lines, joined where a table's quoted field spans several (RFC 4180), or the
// objects of a JSON array. Blank lines, comments and titles are rows too. Faults are InputErrors.
class RowReader {
 public:
  RowReader(SampledFile& file, const TableLayout& layout);

  // False at the end.
  bool next(std::string& row);
  // False if the text ends first.
  bool skip(std::int64_t rows);
  // How many have been returned or skipped.
  std::int64_t rows() const { return rows_; }
  // Of the first line of the row last returned.
  const Location& location() const { return location_; }

 private:
  void join_quoted_lines(std::string& row);
  bool next_in_array(std::string& row);
  char next_token();
  void read_object(std::string& row);

  SampledFile& file_;
  char separator_;
  std::int64_t first_line_;
  bool is_array_;
  bool has_quoting_;
  Location location_;
  std::int64_t rows_ = 0;
  std::string line_;  // In an array, the text before `position_` has been read.
  std::size_t position_ = 0;
};

}  // namespace kgtrain
