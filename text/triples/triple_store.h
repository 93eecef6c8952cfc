#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "text/name_merges.h"
#include "text/triples/mentions.h"

namespace kgtrain {

// Known triples, among which a text's are found by linking its names to their subjects and objects.
class TripleStore {
 public:
  void add(const Triple& triple);
  std::int64_t size() const { return size_; }
  // The entities whose full names are alike in a text.
  NameMerges alike_names() const;

  // One stored triple for each pair of mentioned entities that has any, in the order of the text.
  Triples extract(std::string_view text) const;

 private:
  using EntityId = int;
  using NameId = int;

  struct Entity {
    std::string label;
    std::vector<NameId> names;
    std::int64_t occurrences = 0;
  };
  struct Link {
    Triple triple;
    std::int64_t times_added = 0;
  };
  // `entity` has the name `name`, and is linked to an entity that has `other`.
  struct NameLink {
    NameId name = 0;
    NameId other = 0;
    EntityId entity = 0;
    auto operator<=>(const NameLink&) const = default;
  };

  EntityId count_occurrence(const std::string& label);
  bool is_commoner(EntityId one, EntityId other) const;
  std::vector<NameId> find_mentions(const Phrase& words) const;
  EntityId resolve(NameId name, const std::map<NameId, std::int64_t>& times_mentioned) const;

  std::vector<Entity> entities_;
  std::unordered_map<std::string, EntityId> entity_ids_;
  std::map<Phrase, NameId> name_ids_;
  std::vector<EntityId> commonest_;  // Of the entities that share each name.
  std::set<NameLink> name_links_;  // So that a text never visits the entities that only share a name with it.
  std::map<std::pair<EntityId, EntityId>, std::vector<Link>> links_;  // By their ends, sorted.
  std::int64_t size_ = 0;
};

}  // namespace kgtrain
