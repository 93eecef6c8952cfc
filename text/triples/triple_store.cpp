#include "text/triples/triple_store.h"

#include <algorithm>

namespace kgtrain {

void TripleStore::add(const Triple& triple) {
  for (const std::string& entity : {triple.subject, triple.object}) {
    if (occurrences_[entity]++ > 0) continue;
    for (const Phrase& name : names_of(entity)) {
      by_name_[name].insert(entity);
      longest_name_ = std::max(longest_name_, name.size());
    }
  }
  std::vector<Link>& links = links_[std::minmax(triple.subject, triple.object)];
  auto link = std::ranges::find(links, triple, &Link::triple);
  if (link == links.end()) {
    link = links.insert(link, {triple});
    ++size_;
  }
  ++link->times_added;
}

const std::vector<TripleStore::Link>& TripleStore::links_between(const std::string& one,
                                                                 const std::string& other) const {
  static const std::vector<Link> none;
  const auto found = links_.find(std::minmax(one, other));
  return found == links_.end() ? none : found->second;
}

// From left to right, the longest name first.
std::vector<const TripleStore::Entities*> TripleStore::find_mentions(const Phrase& words) const {
  std::vector<const Entities*> mentions;
  for (auto first = words.begin(); first != words.end();) {
    auto end = first + std::min<std::ptrdiff_t>(longest_name_, words.end() - first);
    while (end != first && !by_name_.contains({first, end})) --end;
    if (end != first) mentions.push_back(&by_name_.at({first, end}));
    first = std::max(end, first + 1);
  }
  return mentions;
}

// A name stands for the entity that is linked to the most other mentions, and then for the commonest.
std::vector<std::string> TripleStore::resolve(const std::vector<const Entities*>& mentions) const {
  std::vector<std::string> entities;
  for (const Entities* mention : mentions) {
    const std::string& best = *std::ranges::max_element(*mention, {}, [&](const std::string& entity) {
      const auto linked = std::ranges::count_if(mentions, [&](const Entities* other) {
        return other != mention && std::ranges::any_of(*other, [&](const std::string& end) {
                 return !links_between(entity, end).empty();
               });
      });
      return std::pair(linked, occurrences_.at(entity));
    });
    if (std::ranges::count(entities, best) == 0) entities.push_back(best);
  }
  return entities;
}

Triples TripleStore::extract(std::string_view text) const {
  const Phrase words = phrase_of(text);
  const auto fit = [&](const Link& link) {
    const Phrase predicate = phrase_of(predicate_words(link.triple.predicate));
    return std::pair(
        std::ranges::count_if(predicate,
                              [&](const std::string& word) { return std::ranges::count(words, word) > 0; }),
        link.times_added);
  };
  const std::vector<std::string> entities = resolve(find_mentions(words));
  Triples triples;
  for (std::size_t later = 0; later < entities.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const std::vector<Link>& links = links_between(entities[earlier], entities[later]);
      if (!links.empty()) triples.push_back(std::ranges::max_element(links, {}, fit)->triple);
    }
  }
  return triples;
}

}  // namespace kgtrain
