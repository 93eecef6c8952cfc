#include "text/tables/columns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>
#include <map>
#include <tuple>

#include "base/io/text_input.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Names = std::vector<std::string>;
using Places = std::vector<std::size_t>;

constexpr std::size_t kUnnamed = std::numeric_limits<std::size_t>::max();
// The labels of heads and tails pair up by their place. Those from this one on also name times and amounts.
constexpr std::size_t kFirstVagueEnds = 6;

Names end_suffixes() { return {"id", "name", "label", "node", "entity", "concept", "uri", "iri"}; }

// Lower is better, and a bare label is better than any with a suffix.
std::size_t rank_of(const Column& column, std::string_view name) {
  const auto place = [&](std::string_view label) -> std::size_t {
    return std::ranges::find(column.labels, label) - column.labels.begin();
  };
  const std::size_t labels = column.labels.size();
  if (const std::size_t bare = place(label_of(name)); bare < labels) return bare;
  if (column.suffixes.empty()) return kUnnamed;
  // Neo4j writes ":START_ID(Person)" and "type(r)".
  const std::string label = label_of(name.substr(0, name.find('(')));
  for (std::string_view stem = label; place(stem) == labels;) {
    const auto suffix =
        std::ranges::find_if(column.suffixes, [&](const std::string& one) { return stem.ends_with(one); });
    if (suffix == column.suffixes.end()) return kUnnamed;
    stem.remove_suffix(suffix->size());
    if (place(stem) < labels) return labels + place(stem);
  }
  return labels + place(label);
}

bool has_role(const Roles& roles, const std::string& role) { return std::ranges::count(roles, role) > 0; }

// "node1" and "node2", or "gene_1" and "gene_2".
std::vector<Places> numbered_pairs(const Names& names, const TableKind& kind, const Roles& roles) {
  std::map<std::string, Places> by_label;
  for (std::size_t place = 0; place < names.size(); ++place) {
    const auto is_a_list = [&](const Column& column) {
      return column.is_list && column.is_named(names[place]);
    };
    if (roles[place].empty() && std::ranges::none_of(kind.columns, is_a_list))
      by_label[label_of(names[place])].push_back(place);
  }
  std::vector<Places> pairs;
  for (auto& [label, places] : by_label) {
    std::ranges::sort(places, {}, [&](std::size_t place) { return names[place]; });
    if (!label.empty() && places.size() == 2 && names[places[0]].ends_with('1') &&
        names[places[1]].ends_with('2'))
      pairs.push_back(places);
  }
  return pairs;
}

// The ends of an edge are named alike, so in "from, to, source" the source is no head. False if there is no
// such pair.
bool assign_ends(const Names& names, const TableKind& kind, Roles& roles) {
  const Column &head = kind.columns[0], &tail = kind.columns[2];
  if (has_role(roles, tail.role)) return false;
  std::vector<Places> pairs = numbered_pairs(names, kind, roles);
  for (std::size_t index = 0; index < head.labels.size(); ++index) {
    const Places heads = Column{"", {head.labels[index]}, head.suffixes}.places_in(names, roles);
    const Places tails = Column{"", {tail.labels[index]}, tail.suffixes}.places_in(names, roles);
    if (heads.size() != 1 || tails.size() != 1) continue;
    if (index < kFirstVagueEnds) pairs.clear();
    pairs.push_back({heads[0], tails[0]});
    if (index < kFirstVagueEnds) break;
  }
  if (pairs.size() == 1) std::tie(roles[pairs[0][0]], roles[pairs[0][1]]) = std::tie(head.role, tail.role);
  return !pairs.empty();
}

// A letter is a column's name only beside the other two.
Names with_letters_spelt_out(Names names) {
  for (const std::string_view letters : {"spo", "hrt"}) {
    const auto place = [&](char letter) {
      return std::ranges::find(names, std::string(1, letter), label_of);
    };
    if (std::ranges::any_of(letters, [&](char letter) { return place(letter) == names.end(); })) continue;
    for (int index = 0; index < 3; ++index)
      *place(letters[index]) = std::array{"head", "relation", "tail"}[index];
  }
  return names;
}

std::string role_named(std::string_view word, const TableKind& kind) {
  if (is_same_name(word, "skip")) return "skip";
  Roles all;
  for (const Column& column : kind.columns) {
    if (std::ranges::count(column.labels, lower_case(trimmed(word))) > 0) return column.role;
    all.push_back(column.role);
  }
  throw BadLine(fmt::format("'{}' in `columns` is none of {}, skip", word, fmt::join(all, ", ")),
                fmt::format("list those in the file's order, or name a column as {}={}", all[0], word));
}

}  // namespace

std::string label_of(std::string_view name) {
  std::string label = lower_case(trimmed(name));
  std::erase_if(label, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  return label.erase(label.find_last_not_of("0123456789") + 1);
}

bool is_same_name(std::string_view one, std::string_view other) {
  return lower_case(trimmed(one)) == lower_case(trimmed(other));
}

bool Column::is_named(std::string_view name) const { return rank_of(*this, name) != kUnnamed; }

Places Column::places_in(const Names& names, const Roles& roles) const {
  std::map<std::size_t, Places> by_rank;
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (roles[place].empty()) by_rank[rank_of(*this, names[place])].push_back(place);
  }
  by_rank.erase(kUnnamed);
  return by_rank.empty() ? Places() : by_rank.begin()->second;
}

Column head_column(std::string role) {
  return {std::move(role),
          {"head", "subject", "headentity", "subj", "source", "src", "start", "from", "entity"},
          end_suffixes()};
}

Column tail_column(std::string role) {
  return {std::move(role),
          {"tail", "object", "tailentity", "obj", "target", "dst", "end", "to", "value"},
          end_suffixes()};
}

Column relation_column(std::string role) {
  return {std::move(role),
          {"relation", "predicate", "property", "relationship", "rel", "pred", "type", "label", "attribute",
           "edgetype", "edgelabel"},
          {"id", "name", "label", "type", "uri", "iri"}};
}

bool TableKind::is_complete(const Roles& roles) const {
  return std::ranges::any_of(forms, [&](const Roles& form) {
    return std::ranges::all_of(form, [&](const std::string& role) { return has_role(roles, role); });
  });
}

ColumnSetting::ColumnSetting(const Names& items, const TableKind& kind) {
  Roles all;
  for (const std::string& item : items) {
    const std::size_t equals = item.find('=');
    const std::string role = all.emplace_back(role_named(item.substr(0, equals), kind));
    if (equals == std::string::npos) {
      in_order.push_back(role == "skip" ? "" : role);
    } else {
      by_name.emplace_back(role, trimmed(item.substr(equals + 1)));
    }
  }
  const auto is_repeated = [&](const Column& column) {
    return !column.is_list && std::ranges::count(all, column.role) > 1;
  };
  if (std::ranges::any_of(kind.columns, is_repeated) ||
      (!in_order.empty() && !(by_name.empty() && kind.is_complete(in_order)))) {
    throw BadLine(
        fmt::format("cannot read the columns [{}]", fmt::join(items, ", ")),
        fmt::format("list {} once each, in the file's order, with skip for a column that is not read; or "
                    "write every item as ROLE=NAME",
                    fmt::join(kind.forms[0], ", ")));
  }
}

Roles roles_of(const Names& written, const TableKind& kind, const ColumnSetting& setting) {
  Roles roles(written.size()), chosen;
  for (const auto& [role, name] : setting.by_name) {
    chosen.push_back(role);
    // Of columns that differ only in case, the one that is spelt as given.
    auto found = std::ranges::find(written, name);
    if (found == written.end())
      found = std::ranges::find_if(written, [&](const std::string& one) { return is_same_name(one, name); });
    if (found != written.end()) roles[found - written.begin()] = role;
  }
  const Names names = kind.has_edges ? with_letters_spelt_out(written) : written;
  // A row is a triple or a list of them. Beside such a list, "target" is a text.
  if (kind.has_edges && !kind.pair.empty()) {
    const Roles& edge = kind.forms[0];
    const Column& list = *std::ranges::find(kind.columns, kind.pair[0], &Column::role);
    if (std::ranges::find_first_of(chosen, edge) != chosen.end()) {
      chosen.push_back(list.role);
    } else if (has_role(chosen, list.role) || !list.places_in(names, roles).empty()) {
      chosen.insert(chosen.end(), edge.begin(), edge.end());
    }
  }
  if (kind.has_edges && !has_role(chosen, kind.columns[0].role) && assign_ends(names, kind, roles))
    chosen.insert(chosen.end(), {kind.columns[0].role, kind.columns[2].role});
  for (const Column& column : kind.columns) {
    if (has_role(chosen, column.role)) continue;
    const Places places = column.places_in(names, roles);
    if (places.size() > 1 && !column.is_list) continue;
    for (const std::size_t place : places) roles[place] = column.role;
  }
  std::ranges::replace(roles, std::string("skip"), std::string());
  return roles;
}

}  // namespace kgtrain
