#include "inference/describe/fact_graph.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <functional>
#include <ranges>
#include <set>
#include <unordered_set>

#include "base/log.h"
#include "kg_partition/read/graph_reader.h"
#include "text/near_names.h"
#include "text/rdf/iri.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// ConceptNet's assertions and OpenKE's files are no tables of triples, so the `graph` stage's reader has
// them.
Triples read_stage_format(Group& alone, const std::filesystem::path& file, const ReadOptions& options) {
  if (!options.columns.empty() || !std::filesystem::is_regular_file(file))
    throw InputError(
        {{file}, "this format has fixed columns, and is read twice", "give a file, and no --columns"});
  GraphSource source{.file = file, .labels = options.labels};
  if (!options.language.empty()) source.language = options.language;
  const WholeGraph graph = read_graph(alone, source);
  for (const auto& [reason, count] : graph.dropped) log_count(file, count, "lines dropped as " + reason);
  Triples triples;
  triples.reserve(graph.facts.size());
  for (const auto& [fact, weight] : graph.facts)
    triples.push_back({graph.names[fact.head], graph.relations[fact.relation], graph.names[fact.tail]});
  return triples;
}

Triples read_facts(Group& alone, const std::filesystem::path& file, const ReadOptions& options,
                   std::vector<NamedNode>& nodes) {
  if (is_release(file))
    throw InputError({{file}, "this is a folder or an archive of many graphs", "give the file of one graph"});
  PeekedText text(file);
  const bool has_assertions =
      std::ranges::any_of(split_fields(text.head().substr(0, text.head().rfind('\n')), "\n"), is_assertion);
  if (has_assertions || GraphSource().format_of(file) == "openke")
    return read_stage_format(alone, file, options);
  return read_all_triples(std::move(text), options, &nodes);
}

}  // namespace

FactGraph::FactGraph(Group& alone, const std::filesystem::path& file, const ReadOptions& options)
    : file_(file), facts_(read_facts(alone, file, options, nodes_)) {
  std::unordered_set<std::string> seen;
  const auto is_repeat = [&](const Triple& fact) {
    return !seen.insert(fmt::format("{}\n{}\n{}", fact.subject, fact.predicate, fact.object)).second;
  };
  log_count(file, std::erase_if(facts_, is_repeat), "triples left out for repeating another");
  for (const Triple& fact : facts_) {
    Facts& outgoing = ends_[fact.subject].outgoing;
    if (outgoing.empty()) subjects_.push_back(fact.subject);
    outgoing.push_back(&fact);
    ends_[fact.object].incoming.push_back(&fact);
  }
  std::erase_if(nodes_, [&](const NamedNode& node) { return !ends_.contains(node.name); });
  if (!nodes_.empty()) return;
  for (const auto& [name, ends] : ends_) nodes_.push_back({name, name, name});
}

std::string FactGraph::find_entity(const std::string& wanted) const {
  const std::string text = composed(trimmed(wanted));
  const std::string iri =
      text.starts_with('<') && text.ends_with('>') ? text.substr(1, text.size() - 2) : text;
  const std::string unprefixed = iri.find('/') == std::string::npos ? iri.substr(iri.find(':') + 1) : iri;
  const std::array<std::function<bool(const NamedNode&)>, 5> strictest_first{
      [&](const NamedNode& node) { return node.id == iri; },
      [&](const NamedNode& node) { return node.label == text; },
      [&](const NamedNode& node) { return node.name == text; },
      [&](const NamedNode& node) { return has_scheme(node.id) && local_name(node.id) == unprefixed; },
      [&](const NamedNode& node) {
        return lower_case(entity_words(node.label)) == lower_case(entity_words(text));
      }};
  for (const auto& matches : strictest_first) {
    std::map<std::string, std::string> names_by_id;
    for (const NamedNode& node : nodes_) {
      if (matches(node)) names_by_id.emplace(node.id, node.name);
    }
    if (names_by_id.size() == 1) return names_by_id.begin()->second;
    if (names_by_id.empty()) continue;
    throw InputError({{file_},
                      fmt::format("{} entities are called '{}'", names_by_id.size(), wanted),
                      fmt::format("give an id, such as {}",
                                  fmt::join(names_by_id | std::views::keys | std::views::take(5), " or "))});
  }
  std::vector<std::string> labels;
  std::ranges::transform(nodes_, std::back_inserter(labels), &NamedNode::label);
  throw InputError({{file_},
                    fmt::format("no fact is about an entity '{}'", wanted),
                    suggestion(near_names(text, labels), "give its id or its label")});
}

std::vector<std::string> FactGraph::find_relation(const std::string& wanted) const {
  std::set<std::string> all;
  for (const Triple& fact : facts_) all.insert(fact.predicate);
  std::vector<std::string> found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const std::string& predicate) {
    return predicate_words(predicate) == predicate_words(wanted);
  });
  if (!found.empty()) return found;
  throw InputError({{file_},
                    fmt::format("no fact has the relation '{}'", wanted),
                    suggestion(near_names(wanted, {all.begin(), all.end()}),
                               fmt::format("give one such as '{}'", facts_.front().predicate))});
}

}  // namespace kgtrain
