#include "text/triples/triple.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/unicode.h"

namespace kgtrain {

Triple parse_triple(std::string_view text, const Location& where) {
  const std::string remedy = "write it as 'subject | predicate | object'";
  // With tabs, a name can contain a bar.
  const bool has_tabs = std::ranges::count(text, '\t') == 2 && std::ranges::count(text, '|') != 2;
  std::vector<std::string_view> fields =
      split_fields(text, has_tabs || text.find('|') == std::string_view::npos ? "\t" : "|");
  if (fields.size() == 4 && fields.back().empty()) fields.pop_back();
  if (fields.size() != 3) {
    throw InputError({where, fmt::format("a triple needs 3 fields, found {}", fields.size()),
                      remedy + ", or name a table's columns in a header"});
  }
  if (std::ranges::any_of(fields, &std::string_view::empty)) {
    throw InputError({where, "a field of the triple is empty", remedy});
  }
  return {composed(fields[0]), composed(fields[1]), composed(fields[2])};
}

std::string as_text(const Triples& triples) {
  std::vector<std::string> parts;
  for (const Triple& triple : triples)
    parts.push_back(fmt::format("{} | {} | {}", triple.subject, triple.predicate, triple.object));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<std::vector<std::string>> as_lists(const Triples& triples) {
  std::vector<std::vector<std::string>> lists;
  for (const Triple& triple : triples) lists.push_back({triple.subject, triple.predicate, triple.object});
  return lists;
}

std::string entity_words(std::string_view entity) {
  std::string spaced(entity);
  std::ranges::replace(spaced, '_', ' ');
  return on_one_line(spaced);
}

std::string predicate_words(std::string_view predicate) {
  const std::vector<Character> all = characters(predicate);
  std::string spaced;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (at > 0 && all[at].is_upper()) {
      const bool ends_acronym = all[at - 1].is_upper() && at + 1 < all.size() && all[at + 1].is_lower();
      if (all[at - 1].is_lower() || all[at - 1].is_number() || ends_acronym) spaced += ' ';
    }
    spaced += all[at].bytes;
  }
  return lower_case(entity_words(spaced));
}

}  // namespace kgtrain
