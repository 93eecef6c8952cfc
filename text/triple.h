#pragma once

#include <string>
#include <vector>

namespace kgtrain {

// As the user wrote it, underscores and all.
struct Triple {
  std::string subject;
  std::string predicate;
  std::string object;
  bool operator==(const Triple&) const = default;
};

using Triples = std::vector<Triple>;

}  // namespace kgtrain
