#include "text/tables/header_signs.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "text/tables/fields.h"
#include "text/triples/triple.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// These give no role. They only show that a row is about columns.
bool is_word_for_a_column(const std::string& name, const TableKind& kind) {
  static const std::set<std::string> kAlone{"node", "entity", "edge",  "link",   "item",
                                            "word", "term",   "tag",   "token",  "lemma",
                                            "key",  "input",  "score", "column", "interaction"};
  static const std::set<std::string> kLast{"id", "uid", "idx", "index", "name", "label", "type", "uri"};
  std::vector<std::string> words = letter_runs(predicate_words(name));
  if (words.size() == 2 && words[1].size() == 1) words.pop_back();  // "entity_a".
  if (words.empty()) return false;
  std::string first = label_of(words[0]);
  if (first.ends_with('s')) first.pop_back();
  // "text" and "order" are common in triples.
  const auto has_it = [&](const Column& column) {
    return column.is_named(name) && !(kind.has_edges && column.is_list);
  };
  return (words.size() == 1 && kAlone.contains(first)) || kLast.contains(words.back()) ||
         std::ranges::any_of(kind.columns, has_it);
}

// What no header has: a number, an address or a whole triple.
bool is_value(const std::string& field) {
  return parse_number(field) || field.starts_with('/') || field.find("://") != std::string::npos ||
         std::ranges::count(field, '|') > 1;
}

// 1 for a capital at the start, -1 for a small letter, and otherwise 0.
int initial_case(const std::string& field) {
  if (field.empty()) return 0;
  const Character first = characters(field).front();
  return first.is_upper() ? 1 : first.is_lower() ? -1 : 0;
}

// Programs number the columns that nobody named: "0, 1, 2" or "V1, V2, V3".
bool are_numbered(const std::vector<std::string>& names) {
  return names.size() > 1 && std::ranges::all_of(names, [&](const std::string& name) {
           return label_of(name) == label_of(names[0]) &&
                  (name.empty() || std::isdigit(name.back() & 0xff) != 0);
         });
}

template <class Test>
bool all_below(SampledFile::Rows rows, std::size_t place, const Test& test) {
  return rows.size() > 2 && std::ranges::all_of(rows.subspan(1), [&](const SampledFile::Row& row) {
           return place < row.fields.size() && test(row.fields[place]);
         });
}

// A header spells all its names alike. In how many columns is that unlike every row below?
std::size_t columns_in_other_case(SampledFile::Rows rows) {
  const int of_names = initial_case(rows[0].fields[0]);
  std::size_t columns = 0;
  for (std::size_t place = 0; place < rows[0].fields.size(); ++place) {
    if (of_names == 0 || initial_case(rows[0].fields[place]) != of_names) return 0;
    columns +=
        all_below(rows, place, [&](const std::string& field) { return initial_case(field) == -of_names; })
            ? 1
            : 0;
  }
  return columns;
}

// Whether this one column shows that the first row is a header.
bool is_decisive(SampledFile::Rows rows, std::size_t place, const TableKind& kind, char separator) {
  const std::vector<std::string>& names = rows[0].fields;
  const std::string label = label_of(names[place]);
  const auto is_as_wide = [&](const SampledFile::Row& row) { return row.fields.size() == names.size(); };
  const bool is_id =
      (label.ends_with("id") || label.ends_with("idx")) && is_word_for_a_column(names[place], kind);
  if (is_id && place == 0 && names.size() > 1 && (kind.has_edges || std::ranges::all_of(rows, is_as_wide)))
    return true;
  if (kind.has_edges && !kind.is_hand_written(separator) && kind.columns[1].is_named(names[place]) &&
      (label.starts_with("rel") || label.starts_with("pred")))
    return true;
  const bool is_one_word = names[place].find(' ') == std::string::npos;
  if (names.size() == 2 && place == 1 && is_one_word && names[0].find(' ') == std::string::npos &&
      rows.size() > 1 && rows[1].fields.size() == 2 && looks_like_sentence(rows[1].fields[1]))
    return true;
  // Tails are numbers in some rows and names in others, and a set may have one concept.
  if ((names.size() == 1 || (kind.has_edges && place == 2)) && !is_word_for_a_column(names[place], kind))
    return false;
  return all_below(rows, place, [&](const std::string& field) {
    return is_value(field) || (!kind.has_edges && is_one_word && split_words(field).size() > 2);
  });
}

}  // namespace

bool looks_like_sentence(std::string_view text) {
  const auto words = std::ranges::count(text, ' ') + 1;
  return words >= 6 || (words >= 3 && text.find_last_of(".!?") == text.size() - 1);
}

bool recurs(SampledFile::Rows rows, std::size_t place) {
  const std::string label = label_of(rows[0].fields[place]);
  return std::ranges::any_of(rows.subspan(1), [&](const SampledFile::Row& row) {
    return row.fields != rows[0].fields && place < row.fields.size() && label_of(row.fields[place]) == label;
  });
}

HeaderSigns header_signs(SampledFile::Rows rows, const TableKind& kind, char separator) {
  const std::vector<std::string>& names = rows[0].fields;
  const bool all_numbered = rows.size() > 1 && are_numbered(names);
  std::size_t words = 0;
  bool any_is_new = false, any_is_decisive = false;
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::string& name = names[place];
    if (name.empty()) continue;
    const bool is_word = all_numbered || is_word_for_a_column(name, kind), is_new = !recurs(rows, place);
    if ((!is_word && (!is_new || is_value(name) || name.ends_with('.'))) || looks_like_sentence(name) ||
        name.find_first_of(kSeparators) != std::string::npos)
      return HeaderSigns::kNone;
    words += is_word ? 1 : 0;
    any_is_new = any_is_new || is_new;
    any_is_decisive = any_is_decisive || (is_new && is_decisive(rows, place, kind, separator));
  }
  if (!any_is_new) return HeaderSigns::kNone;
  // Any word can be a concept, so there all must be words for columns.
  const std::size_t enough = kind.has_edges ? 2 : std::max<std::size_t>(2, names.size());
  const std::size_t cases = kind.has_edges ? columns_in_other_case(rows) : 0;
  if (any_is_decisive || cases == names.size() || words + std::min<std::size_t>(cases, 1) >= enough)
    return HeaderSigns::kClear;
  // Predicates such as "birthName" are common.
  if (kind.is_hand_written(separator) && names.size() == 3 && is_word_for_a_column(names[1], kind))
    return HeaderSigns::kNone;
  // Relations repeat, and the name of their column does not.
  const auto repeats = [&](const std::string& field) {
    return std::ranges::count_if(
               rows, [&](const auto& row) { return row.fields.size() > 1 && row.fields[1] == field; }) > 1;
  };
  const bool stands_alone = kind.has_edges && !kind.is_hand_written(separator) && all_below(rows, 1, repeats);
  return words + 1 == enough || stands_alone ? HeaderSigns::kSlight : HeaderSigns::kNone;
}

}  // namespace kgtrain
