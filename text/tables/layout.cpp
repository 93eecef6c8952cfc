#include "text/tables/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/tables/header.h"
#include "text/tables/header_signs.h"
#include "text/tables/other_formats.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// The first that gives at least half of the rows that many fields. One tab is enough, since no name has one.
char find_separator(const SampledFile& file, std::string_view separators, std::size_t fields) {
  for (const char separator : separators) {
    const auto has_enough = [&](const SampledFile::Row& row) {
      return row.fields.size() >= (separator == '\t' ? 2 : fields);
    };
    if (holds_for_half(file.rows(separator), has_enough)) return separator;
  }
  return kNoSeparator;
}

// The one between an input and a sentence.
char find_separator_of_pairs(const SampledFile& file) {
  for (const char separator : {'\t', ';', ','}) {
    const auto is_pair = [&](const SampledFile::Row& row) {
      // A comma with a space after it is punctuation, unless quotes show that it separates.
      return row.fields.size() == 2 && looks_like_sentence(row.fields[1]) &&
             (separator == '\t' || !trimmed(row.line->text).ends_with(" " + row.fields[1]));
    };
    if (holds_for_half(file.rows(separator), is_pair)) return separator;
  }
  return kNoSeparator;
}

// Sets the separator, the roles and the first line, or leaves the rows as plain lines.
void assume_no_header(const SampledFile& file, TableLayout& layout) {
  const TableKind& kind = *layout.kind;
  const bool is_given = !layout.setting.in_order.empty();
  Roles roles = is_given ? layout.setting.in_order : kind.forms[0];
  char separator = roles.size() > 1 ? find_separator(file, kind.separators, roles.size()) : kNoSeparator;
  if (!is_given && !kind.pair.empty()) {
    if (const char of_pairs = find_separator_of_pairs(file); of_pairs != kNoSeparator)
      std::tie(separator, roles) = std::tie(of_pairs, kind.pair);
    if (separator == kNoSeparator) return;
  }
  layout.roles = roles;
  if (roles.size() == 1) return;
  // The rows will be refused, with the number of fields that they have.
  if (separator == kNoSeparator) separator = find_separator(file, kind.separators, 2);
  layout.separator = separator == kNoSeparator ? kind.separators.back() : separator;
  const SampledFile::Row& first = file.rows_below_titles(layout.separator)[0];
  layout.first_line = first.line->number;
  if (is_given || first.fields.size() < roles.size()) return;
  for (const Roles& form : kind.forms) {
    if (form.size() == first.fields.size()) layout.roles = form;
  }
  // NumPy and SNAP write their headers as comments.
  const Roles commented = roles_of(fields_of(file.opening_comment(), layout.separator), kind);
  if (commented.size() == first.fields.size() && kind.is_complete(commented) &&
      !std::equal(roles.begin(), roles.end(), commented.begin()))
    layout.roles = commented;
}

}  // namespace

void TableLayout::split(std::string& row, Fields& fields) const {
  split_row(row, separator, fields);
  while (fields.size() > roles.size() && fields.back().empty()) fields.pop_back();
  const bool is_short = fields.size() < roles.size();
  if (!is_short && fields.size() - roles.size() <= spare_fields) return;
  throw BadLine(fmt::format("a line needs {} fields, found {}", roles.size() + (is_short ? 0 : spare_fields),
                            fields.size()),
                is_short
                    ? fmt::format("give {}, separated as on the other lines; start a comment with '# '",
                                  fmt::join(names.empty() ? roles : names, ", "))
                    : "put a field that contains the separator in quotes, and name every column in a header");
}

std::string TableLayout::columns_text() const {
  std::vector<std::string> read, unread;
  for (std::size_t place = 0; place < roles.size(); ++place) {
    const std::string name = place < names.size() && !names[place].empty()
                                 ? fmt::format("'{}'", names[place])
                                 : fmt::format("column {}", place + 1);
    if (roles[place].empty()) {
      unread.push_back(name);
    } else {
      read.push_back(fmt::format("{} = {}", roles[place], name));
    }
  }
  return fmt::format("{}{}{}", fmt::join(read, ", "),
                     unread.empty() ? "" : "; not read: ", fmt::join(unread, ", "));
}

TableLayout find_layout(const SampledFile& file, const TableKind& kind,
                        const std::vector<std::string>& columns) {
  refuse_other_formats(file);
  TableLayout layout{.kind = &kind};
  try {
    layout.setting = ColumnSetting(columns, kind);
  } catch (const BadLine& problem) {
    throw InputError({{file.location().file}, problem.what()});
  }
  if (file.is_json() || file.sample().empty()) return layout;
  assume_no_header(file, layout);
  std::string separators = kind.separators;
  if (layout.separator != ' ') std::erase(separators, ' ');
  return find_header(file, layout, separators).value_or(layout);
}

}  // namespace kgtrain
