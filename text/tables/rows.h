#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "text/tables/record.h"

namespace kgtrain {

struct Row {
  Location where;
  bool follows_blank = false;
  std::string_view line;         // In a file of plain lines, trimmed.
  std::optional<Record> record;  // In a table or JSON.
};

// Hands each row to `use`, which may throw BadLine. Logs the columns, the titles, headers and comments that
// it passes over, and the values that `use` does not take.
void read_rows(SampledFile& file, const TableLayout& layout, const std::function<void(Row&)>& use);

// So that a misreading shows at once.
void log_columns(const std::filesystem::path& file, const TableLayout& layout);
void log_first_record(const Location& where, std::string_view record);

}  // namespace kgtrain
