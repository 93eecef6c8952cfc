#include "text/triples/swapped_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/log.h"

namespace kgtrain {

void warn_if_relations_look_like_nodes(const std::filesystem::path& file, const Triples& triples) {
  std::set<std::string_view> heads, relations, tails;
  for (const Triple& triple : triples) {
    heads.insert(triple.subject);
    relations.insert(triple.predicate);
    tails.insert(triple.object);
  }
  const auto is_also_node = [&](const Triple& triple) {
    // A graph of ids numbers its nodes and its relations alike.
    return (heads.contains(triple.predicate) || tails.contains(triple.predicate)) &&
           triple.predicate.find_first_not_of("0123456789") != std::string::npos;
  };
  const std::size_t as_nodes = std::ranges::count_if(triples, is_also_node);
  // Relations are few. But so are heads where each has many facts, so there the relations must hardly repeat.
  const bool are_many =
      triples.size() >= 10 &&
      (relations.size() > 2 * tails.size() || (triples.size() >= 100 && relations.size() > 2 * heads.size() &&
                                               3 * relations.size() > triples.size()));
  if (!are_many && (as_nodes == 0 || 3 * as_nodes < triples.size())) return;
  const std::string sign =
      are_many ? fmt::format("have {} relations, {} heads and {} tails", relations.size(), heads.size(),
                             tails.size())
               : fmt::format("have {} whose relation is also a node, such as '{:.80}'", as_nodes,
                             std::ranges::find_if(triples, is_also_node)->predicate);
  log_warning(
      describe({{file},
                fmt::format("the relations look like nodes: the first {} triples {}", triples.size(), sign),
                "if the columns are in another order, say so with a header or `columns`"}));
}

}  // namespace kgtrain
