#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "text/corpus/term_index.h"

namespace kgtrain {

// Tells which sentences of a corpus would give held-out data away.
class LeakGuard {
 public:
  // Each of its sentences counts. Case and punctuation do not.
  void add_reference(std::string_view text);
  void add_set(const std::vector<std::string>& concepts);

  bool equals_reference(const Words& sentence) const;
  // Whether it has every concept of some set, in any form and any order.
  bool holds_set(const Words& sentence) const;

 private:
  std::unordered_set<std::string> references_;
  std::unordered_map<std::string, int> concept_numbers_;
  TermIndex forms_;
  std::unordered_multimap<std::int32_t, int> concepts_of_form_;
  std::unordered_multimap<int, std::vector<int>> sets_by_last_concept_;  // Each is ascending.
};

}  // namespace kgtrain
