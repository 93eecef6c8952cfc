#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "text/tables/columns.h"
#include "text/tables/sampled_file.h"

namespace kgtrain {

// How a file's rows are laid out. Without roles, they are JSON or plain lines.
struct TableLayout {
  const TableKind* kind = nullptr;
  ColumnSetting setting;
  char separator = kNoSeparator;
  Roles roles;
  std::vector<std::string> names;  // The header's, one for each role; none without a header.
  std::size_t spare_fields = 0;    // How many a row may have beyond the roles.
  std::int64_t first_line = 1;     // Before it are titles and the header.
  std::string header;              // As written; empty if there is none.

  // As split_row, but a row with too few or too many fields is a BadLine.
  void split(std::string& row, Fields& fields) const;
  // For the log: "head = Source, relation = Type, tail = Target; not read: Note".
  std::string columns_text() const;
};

// Tells a file's layout from its first lines and the user's `columns`. A first row that looks like a header
// is understood whole, or refused with the setting that would read it. Without a header or `columns` the
// roles are one of the kind's forms; if that is one role, or no separator gives its fields, the rows are
// plain lines.
TableLayout find_layout(const SampledFile& file, const TableKind& kind,
                        const std::vector<std::string>& columns = {});

}  // namespace kgtrain
