#include "text/triples/triple_store.h"

#include <algorithm>

namespace kgtrain {

bool TripleStore::is_commoner(EntityId one, EntityId other) const {
  const Entity& first = entities_[one];
  const Entity& second = entities_[other];
  return first.occurrences != second.occurrences ? first.occurrences > second.occurrences
                                                 : first.label < second.label;
}

TripleStore::EntityId TripleStore::count_occurrence(const std::string& label) {
  const auto [known, is_new] = entity_ids_.try_emplace(label, entities_.size());
  const EntityId id = known->second;
  if (is_new) {
    entities_.push_back({label});
    for (const Phrase& phrase : names_of(label)) {
      const auto [name, is_new_name] = name_ids_.try_emplace(phrase, commonest_.size());
      if (is_new_name) commonest_.push_back(id);
      entities_[id].names.push_back(name->second);
    }
  }
  ++entities_[id].occurrences;
  for (const NameId name : entities_[id].names) {
    if (is_commoner(id, commonest_[name])) commonest_[name] = id;
  }
  return id;
}

void TripleStore::add(const Triple& triple) {
  const EntityId subject = count_occurrence(triple.subject);
  const EntityId object = count_occurrence(triple.object);
  std::vector<Link>& links = links_[std::minmax(subject, object)];
  for (const NameId subject_name : entities_[subject].names) {
    for (const NameId object_name : entities_[object].names)
      name_links_.insert({{subject_name, object_name, subject}, {object_name, subject_name, object}});
  }
  auto link = std::ranges::find(links, triple, &Link::triple);
  if (link == links.end()) {
    link = links.insert(link, {triple});
    ++size_;
  }
  ++link->times_added;
}

NameMerges TripleStore::alike_names() const {
  std::vector<int> bearers(commonest_.size());
  for (const Entity& entity : entities_) {
    if (!entity.names.empty()) ++bearers[entity.names.front()];
  }
  NameMerges merges;
  for (const Entity& entity : entities_) {
    if (!entity.names.empty() && bearers[entity.names.front()] > 1)
      merges.add(std::to_string(entity.names.front()), entity.label);
  }
  return merges;
}

// From left to right, the longest name first.
std::vector<TripleStore::NameId> TripleStore::find_mentions(const Phrase& words) const {
  std::vector<NameId> mentions;
  for (std::size_t first = 0; first < words.size();) {
    std::size_t length = 0;
    NameId longest = 0;
    // The names that start with `start` sort directly after it.
    for (Phrase start; first + start.size() < words.size();) {
      start.push_back(words[first + start.size()]);
      const auto name = name_ids_.lower_bound(start);
      if (name == name_ids_.end() || std::ranges::mismatch(start, name->first).in1 != start.end()) break;
      if (name->first.size() > start.size()) continue;
      length = start.size();
      longest = name->second;
    }
    if (length > 0) mentions.push_back(longest);
    first += std::max<std::size_t>(length, 1);
  }
  return mentions;
}

// A name stands for the entity that is linked to the most other mentions, and then for the commonest.
TripleStore::EntityId TripleStore::resolve(NameId name,
                                           const std::map<NameId, std::int64_t>& times_mentioned) const {
  std::unordered_map<EntityId, std::int64_t> linked;
  for (const auto& [other, times] : times_mentioned) {
    if (other == name) continue;
    const auto end = name_links_.lower_bound({name, other + 1});
    for (auto link = name_links_.lower_bound({name, other}); link != end; ++link)
      linked[link->entity] += times;
  }
  EntityId best = commonest_[name];
  std::int64_t most = 0;
  for (const auto& [entity, mentions] : linked) {
    if (mentions < most || (mentions == most && !is_commoner(entity, best))) continue;
    best = entity;
    most = mentions;
  }
  return best;
}

Triples TripleStore::extract(std::string_view text) const {
  const Phrase words = phrase_of(text);
  const std::vector<NameId> mentions = find_mentions(words);
  std::map<NameId, std::int64_t> times_mentioned;
  for (const NameId name : mentions) ++times_mentioned[name];
  std::vector<EntityId> entities;
  std::set<NameId> resolved;
  for (const NameId name : mentions) {
    if (!resolved.insert(name).second) continue;
    const EntityId entity = resolve(name, times_mentioned);
    if (std::ranges::count(entities, entity) == 0) entities.push_back(entity);
  }

  const auto fit = [&](const Link& link) {
    const Phrase predicate = phrase_of(predicate_words(link.triple.predicate));
    return std::pair(
        std::ranges::count_if(predicate,
                              [&](const std::string& word) { return std::ranges::count(words, word) > 0; }),
        link.times_added);
  };
  Triples triples;
  for (std::size_t later = 0; later < entities.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const auto links = links_.find(std::minmax(entities[earlier], entities[later]));
      if (links != links_.end()) triples.push_back(std::ranges::max_element(links->second, {}, fit)->triple);
    }
  }
  return triples;
}

}  // namespace kgtrain
