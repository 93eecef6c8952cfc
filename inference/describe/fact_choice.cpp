#include "inference/describe/fact_choice.h"

#include <algorithm>
#include <ranges>

namespace kgtrain {
namespace {

using Facts = FactGraph::Facts;

// Relations take turns, so that one with many values does not crowd out the others. The order stays.
Facts within_limit(const Facts& facts, std::int64_t limit) {
  std::map<std::string_view, std::int64_t> turns;
  std::vector<std::pair<std::int64_t, std::size_t>> by_turn;
  by_turn.reserve(facts.size());
  for (const Triple* fact : facts) by_turn.emplace_back(turns[fact->predicate]++, by_turn.size());
  std::ranges::sort(by_turn);
  by_turn.resize(std::min(limit, std::ssize(by_turn)));
  std::ranges::sort(by_turn, {}, &std::pair<std::int64_t, std::size_t>::second);
  Facts kept;
  kept.reserve(by_turn.size());
  for (const auto& [turn, place] : by_turn) kept.push_back(facts[place]);
  return kept;
}

}  // namespace

FactChooser::FactChooser(const FactGraph& graph, const FactRule& rule) : graph_(graph), rule_(rule) {
  for (const std::string& relation : rule.relations) {
    for (const std::string& predicate : graph.find_relation(relation))
      places_.emplace(predicate, places_.size());
  }
  for (const std::string& relation : rule.skipped_relations)
    std::ranges::move(graph.find_relation(relation), std::inserter(skipped_, skipped_.end()));
}

Facts FactChooser::allowed(const Facts& facts) const {
  Facts kept;
  std::ranges::copy_if(facts, std::back_inserter(kept), [&](const Triple* fact) {
    return !skipped_.contains(fact->predicate) && (places_.empty() || places_.contains(fact->predicate));
  });
  if (!places_.empty())
    std::ranges::stable_sort(kept, {}, [&](const Triple* fact) { return places_.at(fact->predicate); });
  return kept;
}

ChosenFacts FactChooser::choose(const std::string& entity) const {
  Facts candidates = allowed(graph_.facts_from(entity));
  if (rule_.incoming || graph_.facts_from(entity).empty()) {
    std::ranges::copy_if(allowed(graph_.facts_to(entity)), std::back_inserter(candidates),
                         [&](const Triple* fact) { return fact->subject != entity; });
  }
  ChosenFacts chosen;
  Facts in_order;
  std::map<std::string, const Triple*> reached_by{{entity, nullptr}};
  for (std::int64_t hop = 0; hop < rule_.hops && !candidates.empty(); ++hop) {
    const Facts taken = within_limit(candidates, rule_.limit - std::ssize(in_order));
    chosen.over_limit += std::ssize(candidates) - std::ssize(taken);
    for (const Triple* fact : taken | std::views::reverse) {
      const auto before =
          hop == 0 ? in_order.begin() : std::ranges::find(in_order, reached_by[fact->subject]) + 1;
      in_order.insert(before, fact);
    }
    candidates.clear();
    for (const Triple* fact : taken) {
      const std::string& other = fact->object == entity ? fact->subject : fact->object;
      if (!reached_by.emplace(other, fact).second) continue;
      std::ranges::copy_if(allowed(graph_.facts_from(other)), std::back_inserter(candidates),
                           [&](const Triple* next) { return std::ranges::count(in_order, next) == 0; });
    }
  }
  for (const Triple* fact : in_order) chosen.facts.push_back(*fact);
  return chosen;
}

std::vector<Triples> cut_into_groups(const Triples& facts, std::int64_t most) {
  std::vector<Triples> groups((std::ssize(facts) + most - 1) / most);
  for (std::size_t at = 0; at < facts.size(); ++at)
    groups[at * groups.size() / facts.size()].push_back(facts[at]);
  return groups;
}

}  // namespace kgtrain
