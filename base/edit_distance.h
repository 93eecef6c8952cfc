#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace kgtrain {

// Levenshtein's: the fewest insertions, deletions and replacements.
template <class Sequence>
int edit_distance(const Sequence& from, const Sequence& to) {
  std::vector<int> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  int* const cells = row.data();
  for (const auto item : from) {
    int diagonal = cells[0]++;
    for (std::size_t j = 0; j < to.size(); ++j)
      diagonal = std::exchange(
          cells[j + 1], std::min({cells[j + 1] + 1, cells[j] + 1, diagonal + (item == to[j] ? 0 : 1)}));
  }
  return row.back();
}

}  // namespace kgtrain
