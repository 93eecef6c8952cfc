#pragma once

#include <functional>
#include <string_view>

#include "text/tables/sampled_file.h"

namespace kgtrain {

// A quoted field can hold line breaks.
inline constexpr int kMaxLinesInRow = 1000;

struct Row {
  Location where;
  bool follows_blank = false;
  std::string_view line;         // In a file of plain lines, trimmed.
  std::optional<Record> record;  // In a table or JSON Lines.
};

// Hands each row to `use`, which may throw BadLine. Logs the titles, headers and comments that it passes
// over, and the columns that `use` does not take.
void read_rows(SampledFile& file, const TableLayout& layout, const std::function<void(Row&)>& use);

}  // namespace kgtrain
