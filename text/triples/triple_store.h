#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "text/triples/mentions.h"

namespace kgtrain {

// Known triples, among which a text's are found by linking its names to their subjects and objects.
class TripleStore {
 public:
  void add(const Triple& triple);
  std::int64_t size() const { return size_; }

  // One stored triple for each pair of mentioned entities that has any, in the order of the text.
  Triples extract(std::string_view text) const;

 private:
  struct Link {
    Triple triple;
    std::int64_t times_added = 0;
  };
  using Entities = std::set<std::string>;

  const std::vector<Link>& links_between(const std::string& one, const std::string& other) const;
  std::vector<const Entities*> find_mentions(const Phrase& words) const;
  std::vector<std::string> resolve(const std::vector<const Entities*>& mentions) const;

  std::map<std::string, std::int64_t> occurrences_;
  std::map<Phrase, Entities> by_name_;
  std::size_t longest_name_ = 0;
  std::map<std::pair<std::string, std::string>, std::vector<Link>> links_;  // By their ends, sorted.
  std::int64_t size_ = 0;
};

}  // namespace kgtrain
