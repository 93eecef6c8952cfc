#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a table's columns mean, by their names.
namespace kgtrain {

inline constexpr std::size_t kMaxColumns = 4096;

// For each column of a table, what it holds: "head", "text". A column with the role "" is not read.
using Roles = std::vector<std::string>;

// A column's name or a JSON key, without case, punctuation or a number at its end: "Concept_1" is "concept".
std::string label_of(std::string_view name);

// A role, and the names that give a column that role.
struct Column {
  std::string role;
  std::vector<std::string> labels;    // In order of preference.
  std::vector<std::string> suffixes;  // May follow a label, as in ":START_ID" and "relation_type".
  bool is_list = false;               // Columns with one label, "text 1" and "text 2", make a list.

  bool is_named(std::string_view name) const;
  // The best named of the columns that have no role yet.
  std::vector<std::size_t> places_in(const std::vector<std::string>& names, const Roles& roles) const;
};

// The three columns of an edge, under the roles that a kind of table calls them by.
Column head_column(std::string role);
Column relation_column(std::string role);
Column tail_column(std::string role);

// What one kind of file holds: a graph, triples, concept sets.
struct TableKind {
  enum class Setting : std::uint8_t { kNone, kKey, kKeyOrFlag };

  std::vector<Column> columns;
  // The sets of roles that make a record. The first is also the order of a table without a header.
  std::vector<Roles> forms;
  bool has_edges = false;            // The first three columns are a head, a relation and a tail.
  std::string separators = "\t;,|";  // In order of preference; ' ' is for a file with none of the others.
  Roles pair;                        // An input and its text, which need no header.
  Setting setting = Setting::kNone;  // How the user can give `columns`.
  void (*flatten)(nlohmann::json&) = nullptr;  // Brings the nested values of a JSON object to its top.

  bool is_complete(const Roles& roles) const;
  // "subject | predicate | object" is how people write triples, and seldom under a header.
  bool is_hand_written(char separator) const { return separator == '|' && separators[0] == '|'; }
};

// The user's `columns`. At most one of its members has items.
struct ColumnSetting {
  ColumnSetting() = default;
  // From ["head", "skip", ...] or ["head=Source", ...]. Throws BadLine.
  ColumnSetting(const std::vector<std::string>& items, const TableKind& kind);

  Roles in_order;
  std::vector<std::pair<std::string, std::string>> by_name;  // A role, or "skip", and the column's name.
};

// The roles of a header's columns or an object's keys. If two have an equal claim to a role, neither gets it.
Roles roles_of(const std::vector<std::string>& names, const TableKind& kind,
               const ColumnSetting& setting = {});

// Names are compared without case.
bool is_same_name(std::string_view one, std::string_view other);

}  // namespace kgtrain
