#include "text/rdf/rdf_facts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/log.h"
#include "text/rdf/iri.h"
#include "text/unicode.h"

namespace kgtrain {

RdfFacts::RdfFacts(PeekedText text, const std::string& language, Labels& labels) {
  const std::filesystem::path file = text.name();
  const RdfDialect dialect{rdf_syntax_of(text).value_or(RdfSyntax::kAny)};
  parse_rdf(std::move(text), dialect, [&](const RdfStatement& statement) {
    if (labels.note(statement)) return;
    const RdfTerm& object = statement.object;
    const bool is_literal = object.kind == RdfTerm::kLiteral;
    if (is_literal)
      literals_.push_back(
          {object.text, object.datatype.empty() ? -1 : node_id(object.datatype), object.language});
    facts_.push_back({node_id(statement.subject.text), node_id(statement.predicate.text),
                      is_literal ? -std::ssize(literals_) : node_id(object.text), graph_id(statement),
                      statement.line});
  });
  flatten_lists();
  log_count(file, drop_other_languages(language), fmt::format("values left out for one in '{}'", language));
  node_ids_ = {};
}

RdfFacts::Id RdfFacts::node_id(const std::string& text) {
  if (const auto found = node_ids_.find(text); found != node_ids_.end()) return found->second;
  std::string name = composed(text);
  if (name != text) return node_id(name);
  const Id id = std::ssize(nodes_);
  node_ids_.emplace(nodes_.emplace_back(std::move(name)), id);
  return id;
}

std::int64_t RdfFacts::graph_id(const RdfStatement& statement) {
  if (statement.graph.empty() && std::exchange(paragraph_, statement.paragraph) != statement.paragraph)
    graph_ids_.erase("");
  const auto [entry, is_new] = graph_ids_.try_emplace(std::string(statement.graph), std::ssize(graphs_));
  if (is_new) graphs_.push_back(entry->first);
  return entry->second;
}

void RdfFacts::flatten_lists() {
  const auto rdf_id = [&](const char* name) { return node_id(std::string(kRdfNamespace) + name); };
  const Id first = rdf_id("first"), rest = rdf_id("rest"), nil = rdf_id("nil");
  struct Cell {
    Fact* first = nullptr;
    Fact* rest = nullptr;
  };
  std::unordered_map<Id, Cell> cells;
  for (Fact& fact : facts_) {
    if (fact.predicate == first) cells[fact.subject].first = &fact;
    if (fact.predicate == rest) cells[fact.subject].rest = &fact;
  }
  std::erase_if(cells, [&](const auto& cell) {
    return !cell.second.first || !cell.second.rest || !nodes_[cell.first].starts_with("_:");
  });
  std::vector<Fact*> owners;
  for (Fact& fact : facts_) {
    if (fact.predicate != first && fact.predicate != rest && cells.contains(fact.object))
      owners.push_back(&fact);
  }
  // A cell's two facts become facts of the list's owner, and so may own lists in turn. Each cell serves once,
  // which ends any cycle.
  constexpr std::int64_t kNoGraph = -1;
  while (!owners.empty()) {
    Fact& owner = *owners.back();
    owners.pop_back();
    const auto cell = cells.extract(owner.object);
    if (cell.empty()) continue;
    for (Fact* fact : {cell.mapped().first, cell.mapped().rest}) {
      *fact = {owner.subject, owner.predicate, fact->object, fact->object == nil ? kNoGraph : owner.graph,
               fact->line};
      owners.push_back(fact);
    }
    owner.graph = kNoGraph;
  }
  std::erase_if(facts_, [](const Fact& fact) { return fact.graph == kNoGraph; });
}

std::int64_t RdfFacts::drop_other_languages(const std::string& language) {
  const auto is_tagged = [&](const Fact& fact) {
    return fact.object < 0 && !literal(fact.object).language.empty();
  };
  const auto is_chosen = [&](const Fact& fact) {
    return is_of_language(literal(fact.object).language, language);
  };
  std::set<std::pair<Id, Id>> translated;
  for (const Fact& fact : facts_) {
    if (is_tagged(fact) && is_chosen(fact)) translated.emplace(fact.subject, fact.predicate);
  }
  return std::erase_if(facts_, [&](const Fact& fact) {
    return is_tagged(fact) && !is_chosen(fact) && translated.contains({fact.subject, fact.predicate});
  });
}

}  // namespace kgtrain
