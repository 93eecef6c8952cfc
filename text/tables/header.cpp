#include "text/tables/header.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "base/log.h"
#include "text/tables/column_advice.h"
#include "text/tables/fields.h"
#include "text/tables/header_signs.h"

namespace kgtrain {
namespace {

constexpr std::size_t kMaxHeaderBytes = std::size_t{1} << 16;

// A row that may be the header, with the rows below it.
class HeaderCandidate {
 public:
  HeaderCandidate(const SampledFile& file, const TableLayout& assumed, char separator, SampledFile::Rows rows)
      : assumed_(assumed),
        kind_(*assumed.kind),
        separator_(separator),
        rows_(rows),
        names_(rows[0].fields),
        where_{file.location().file, rows[0].line->number} {
    if (rows.size() > 1) values_ = rows[1].fields;
    values_.resize(names_.size());
    ColumnSetting setting = assumed.setting;
    // Gephi's column "Type" says whether an edge has a direction.
    for (std::size_t place = 0; place < names_.size(); ++place) {
      if (label_of(names_[place]) == "type" &&
          (label_of(values_[place]) == "directed" || label_of(values_[place]) == "undirected"))
        setting.by_name.insert(setting.by_name.begin(), {"skip", names_[place]});
    }
    roles_ = roles_of(names_, kind_, setting);
  }

  // Whether its names alone show that it is the header.
  bool is_known() const {
    const auto is_here = [&](const auto& item) {
      return std::ranges::any_of(names_,
                                 [&](const std::string& name) { return is_same_name(name, item.second); });
    };
    if (!assumed_.setting.by_name.empty()) return std::ranges::all_of(assumed_.setting.by_name, is_here);
    if (!kind_.is_complete(roles_)) return false;
    std::size_t named = 0, recurring = 0;
    std::string name;
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      if (roles_[place].empty()) continue;
      name = names_[place];
      ++named;
      recurring += recurs(rows_, place) ? 1 : 0;
    }
    // "node1, type, node2" above more of the like is data.
    if (named > 1) return recurring < named;
    // So are "concept" and "Ruth | hit | triples". And ",concepts" is two columns.
    return (label_of(name).ends_with('s') || label_of(name).ends_with("set")) &&
           kSeparators.find(name[0]) == std::string::npos &&
           (names_.size() == 1 || !kind_.is_hand_written(separator_));
  }

  // Whether it looks like a header all the same. One slight sign draws a warning.
  bool is_likely() const {
    const HeaderSigns signs = header_signs(rows_, kind_, separator_);
    if (signs == HeaderSigns::kSlight && assumed_.setting.in_order.empty()) {
      log_warning(describe(
          {where_, "this row is read as data, though it could be a header", "if it is one, " + advice()}));
    }
    return signs == HeaderSigns::kClear;
  }

  TableLayout layout() const {
    TableLayout layout = assumed_;
    if (assumed_.setting.in_order.empty() && kind_.is_complete(roles_)) {
      layout.roles = roles_;
    } else if (!assumed_.setting.in_order.empty()) {
      layout.roles = in_given_order();
    } else if (confirms_assumed_order()) {
      layout.roles.insert(layout.roles.end(), roles_.begin() + std::ssize(assumed_.roles), roles_.end());
    } else {
      throw InputError({where_,
                        fmt::format("this looks like a header, but it has no {} column that is clearly named",
                                    fmt::join(missing_roles(kind_, roles_), " or ")),
                        advice() + "; if it is data, put a header above it"});
    }
    (layout.names = names_).resize(layout.roles.size());
    layout.separator = layout.roles.size() == 1 ? kNoSeparator : separator_;
    layout.first_line = where_.line + 1;
    layout.header = rows_[0].line->text;
    return layout;
  }

 private:
  std::string advice() const { return column_advice(kind_, names_, roles_, values_); }

  Roles in_given_order() const {
    Roles roles = assumed_.setting.in_order;
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      const std::string& role = roles_[place];
      const bool is_listed = std::ranges::count(assumed_.setting.in_order, role) > 0;
      if (place >= roles.size()) roles.push_back(is_listed ? "" : role);
      if (role == roles[place] || !is_listed || std::ranges::count(kind_.forms[0], role) == 0) continue;
      throw InputError(
          {where_,
           fmt::format("the header does not list the columns as `columns` does: '{}' is column {}",
                       names_[place], place + 1),
           advice()});
    }
    return roles;
  }

  // Names of one's own are understood where the columns can be in no other order: an input above a sentence,
  // or a graph's "drug, relation, disease" with only numbers after it.
  bool confirms_assumed_order() const {
    if (assumed_.separator != separator_ || names_.size() < assumed_.roles.size() || names_[0].empty() ||
        label_of(names_[0]) == "id")
      return false;
    if (assumed_.roles == kind_.pair) return names_.size() == 2 && roles_[0] != kind_.pair[1];
    if (!kind_.has_edges || !kind_.pair.empty()) return false;
    for (std::size_t place = 0; place < names_.size(); ++place) {
      const bool is_misplaced = std::ranges::count(assumed_.roles, roles_[place]) > 0;
      if (place < 3 ? !roles_[place].empty() && roles_[place] != assumed_.roles[place]
                    : is_misplaced || !parse_number(values_[place]))
        return false;
    }
    return label_of(names_[1]) == "relation" || label_of(names_[1]) == "predicate";
  }

  const TableLayout& assumed_;
  const TableKind& kind_;
  char separator_;
  SampledFile::Rows rows_;
  const std::vector<std::string>& names_;
  std::vector<std::string> values_;  // Of the next row.
  Location where_;
  Roles roles_;  // By the names.
};

bool could_be_names(const SampledFile::Row& row) {
  return !row.fields.empty() && row.fields.size() <= kMaxColumns &&
         row.line->text.size() <= kMaxHeaderBytes && !looks_like_json(row.line->text);
}

std::optional<TableLayout> under_known_header(const SampledFile& file, const TableLayout& assumed,
                                              std::string_view separators) {
  for (const SampledFile::Line& line : file.sample()) {
    for (const char separator : separators) {
      const SampledFile::Rows rows = file.rows(separator);
      const auto row = std::ranges::find(rows, &line, &SampledFile::Row::line);
      if (row == rows.end() || !could_be_names(*row)) continue;
      const HeaderCandidate header(file, assumed, separator, {row, rows.end()});
      if (!header.is_known()) continue;
      for (auto title = rows.begin(); row->fields.size() > 1 && title != row; ++title) {
        if (title->filled() < row->fields.size()) continue;
        throw InputError(
            {{file.location().file, title->line->number},
             fmt::format("this could be a row or a title: the header is on line {}", line.number),
             "move it below the header, or start it with '# '"});
      }
      return header.layout();
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TableLayout> find_header(const SampledFile& file, const TableLayout& assumed,
                                       std::string_view separators) {
  if (auto layout = under_known_header(file, assumed, separators)) return layout;
  if (!assumed.setting.by_name.empty()) {
    throw InputError({{file.location().file, file.sample().front().number},
                      fmt::format("no header here has all of the columns '{}'",
                                  fmt::join(assumed.setting.by_name | std::views::values, "', '")),
                      "check `columns`; without a header, list the roles in the file's order"});
  }
  for (const char separator : separators) {
    const SampledFile::Rows rows = file.rows_below_titles(separator);
    const std::size_t width = rows[0].fields.size();
    // One word above a table is a title, but above plain lines it may name them.
    const auto is_as_wide = [&](const SampledFile::Row& row) {
      return width == 1 ? assumed.roles.empty() && !assumed.kind->has_edges && separator == separators.back()
                        : row.fields.size() > 1 && row.fields.size() <= width;
    };
    if (!could_be_names(rows[0]) || !holds_for_half(rows.subspan(rows.size() > 1 ? 1 : 0), is_as_wide))
      continue;
    if (const HeaderCandidate header(file, assumed, separator, rows); header.is_likely())
      return header.layout();
  }
  return std::nullopt;
}

}  // namespace kgtrain
