#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace kgtrain {

// As the user wrote it, underscores and all.
struct Triple {
  std::string subject;
  std::string predicate;
  std::string object;
  bool operator==(const Triple&) const = default;
};

using Triples = std::vector<Triple>;

// Parses "subject | predicate | object", or the same with tabs.
Triple parse_triple(std::string_view text, const Location& where);
// "s | p | o; s | p | o".
std::string as_text(const Triples& triples);

// For JSON.
std::vector<std::vector<std::string>> as_lists(const Triples& triples);

// "Abilene,_Texas" becomes "Abilene, Texas".
std::string entity_words(std::string_view entity);
// "cityServed" becomes "city served".
std::string predicate_words(std::string_view predicate);

}  // namespace kgtrain
