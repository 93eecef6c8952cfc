#include "text/metrics/assignment.h"

#include <limits>

namespace kgtrain {

// The Hungarian method: rows join one at a time, each along the cheapest path of reassignments.
std::vector<int> best_assignment(const std::vector<std::vector<double>>& gains) {
  constexpr int kFree = -1;
  const auto size = static_cast<int>(gains.size());
  std::vector<double> row_price(size), column_price(size + 1);
  std::vector<int> owner(size + 1, kFree);  // The last column is where a new row waits.
  for (int row = 0; row < size; ++row) {
    std::vector<double> distance(size, std::numeric_limits<double>::infinity());
    std::vector<int> reached_from(size);
    std::vector<bool> settled(size + 1);
    int column = size;
    for (owner[column] = row; owner[column] != kFree;) {
      settled[column] = true;
      int nearest = kFree;
      for (int other = 0; other < size; ++other) {
        if (settled[other]) continue;
        const double cost = -gains[owner[column]][other] - row_price[owner[column]] - column_price[other];
        if (cost < distance[other]) {
          distance[other] = cost;
          reached_from[other] = column;
        }
        if (nearest == kFree || distance[other] < distance[nearest]) nearest = other;
      }
      const double step = distance[nearest];
      for (int other = 0; other <= size; ++other) {
        if (settled[other]) {
          row_price[owner[other]] += step;
          column_price[other] -= step;
        } else {
          distance[other] -= step;
        }
      }
      column = nearest;
    }
    for (; column != size; column = reached_from[column]) owner[column] = owner[reached_from[column]];
  }
  std::vector<int> columns(size);
  for (int column = 0; column < size; ++column) columns[owner[column]] = column;
  return columns;
}

}  // namespace kgtrain
