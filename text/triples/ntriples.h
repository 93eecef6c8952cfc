#pragma once

#include <string>
#include <string_view>

namespace kgtrain {

struct Ntriple {
  std::string subject;
  std::string predicate;
  std::string object;
  bool literal = false;  // The object is a value, without its language or type.
};

bool looks_like_ntriples(std::string_view first_line);

// Fills `triple` from a line that is no comment, or throws BadLine. With `last_segments`,
// <http://example.org/a/b> is named b.
void parse_ntriple(std::string_view line, bool last_segments, Ntriple& triple);

}  // namespace kgtrain
