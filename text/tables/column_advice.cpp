#include "text/tables/column_advice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/shell_word.h"
#include "text/tables/fields.h"

namespace kgtrain {

Roles missing_roles(const TableKind& kind, const Roles& roles) {
  Roles missing = kind.forms[0];
  std::erase_if(missing, [&](const std::string& role) { return std::ranges::count(roles, role) > 0; });
  return kind.is_complete(roles) ? Roles() : missing;
}

std::string setting_text(const TableKind& kind, const std::vector<std::string>& items) {
  std::vector<std::string> in_yaml = items;
  for (std::string& item : in_yaml) {
    if (item.find_first_of(":?#,[]{}\"'") != std::string::npos)
      item = nlohmann::json(item).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
  std::string key = fmt::format("set `columns: [{}]`", fmt::join(in_yaml, ", "));
  if (kind.setting == TableKind::Setting::kKey) return key;
  return fmt::format("{} or give `--columns {}`", key, shell_word(fmt::to_string(fmt::join(items, ","))));
}

std::string column_advice(const TableKind& kind, const std::vector<std::string>& names, Roles roles,
                          const std::vector<std::string>& values) {
  if (kind.setting == TableKind::Setting::kNone)
    return fmt::format("name the columns or keys {}", fmt::join(kind.forms[0], ", "));
  const auto value = [&](std::size_t place) { return place < values.size() ? values[place] : ""; };
  // The best named of the free columns; failing that, the one with the most spaces or the first.
  const auto give = [&](const std::string& role) {
    const Column& column = *std::ranges::find(kind.columns, role, &Column::role);
    std::vector<std::size_t> free = column.places_in(names, roles);
    const bool is_named = !free.empty();
    for (std::size_t place = 0; !is_named && place < names.size(); ++place) {
      if (roles[place].empty() && !names[place].empty() && label_of(names[place]) != "id" &&
          (!parse_number(value(place)) || (kind.has_edges && role == kind.forms[0][2])))
        free.push_back(place);
    }
    const auto spaces = [&](std::size_t place) {
      return column.is_list ? std::ranges::count(value(place), ' ') : 0;
    };
    if (free.empty()) return;
    const std::size_t best = std::ranges::max(free, {}, spaces);
    for (const std::size_t place : free) {
      if (place == best || (column.is_list && label_of(names[place]) == label_of(names[best])))
        roles[place] = role;
    }
  };
  for (std::size_t place = 0; kind.has_edges && !kind.pair.empty() && place < names.size(); ++place) {
    if (!kind.is_complete(roles) && std::ranges::count(value(place), '|') > 1) roles[place] = kind.pair[0];
  }
  for (std::size_t place = 0; !kind.pair.empty() && place < names.size(); ++place) {
    if (roles[place].empty() && value(place).ends_with('.') && std::ranges::count(roles, kind.pair[1]) == 0)
      roles[place] = kind.pair[1];
  }
  for (const std::string& role : missing_roles(kind, roles)) give(role);
  std::vector<std::string> items;
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (!roles[place].empty()) items.push_back(fmt::format("{}={}", roles[place], names[place]));
  }
  const Roles absent = missing_roles(kind, roles);
  for (const std::string& role : absent) items.push_back(role + "=NAME");
  return (absent.empty() ? "" : "add a column, and ") + setting_text(kind, items);
}

}  // namespace kgtrain
