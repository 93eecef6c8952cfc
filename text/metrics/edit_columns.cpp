#include "text/metrics/edit_columns.h"

#include <algorithm>
#include <bit>

namespace kgtrain {

EditColumns::EditColumns(std::span<const int> target, std::size_t vocabulary)
    : height_(target.size() / 64 + 1), places_(vocabulary * height_) {
  for (std::size_t at = 0; at < target.size(); ++at)
    places_[target[at] * height_ + at / 64] |= std::uint64_t{1} << (at % 64);
}

EditColumns::Column EditColumns::first() const {
  Column column;
  for (std::size_t i = 0; i < height_; ++i)
    column.push_back({.rises = ~std::uint64_t{0}, .above = static_cast<int>(64 * i)});
  return column;
}

void EditColumns::append(Column& column, int word) const {
  const std::uint64_t* places = &places_[word * height_];
  // Whether the cell above is greater, or less, than in the last column. The top cell counts the words.
  std::uint64_t above_grows = 1;
  std::uint64_t above_shrinks = 0;
  for (Cells& cells : column) {
    cells.above += static_cast<int>(above_grows) - static_cast<int>(above_shrinks);
    const std::uint64_t matches = *places++ | above_shrinks;
    const std::uint64_t as_diagonal =
        (((matches & cells.rises) + cells.rises) ^ cells.rises) | matches | cells.falls;
    const std::uint64_t grows = cells.falls | ~(as_diagonal | cells.rises);
    const std::uint64_t shrinks = cells.rises & as_diagonal;
    const std::uint64_t upper_grows = grows << 1 | above_grows;
    cells.rises = shrinks << 1 | above_shrinks | ~(as_diagonal | upper_grows);
    cells.falls = upper_grows & as_diagonal;
    above_grows = grows >> 63;
    above_shrinks = shrinks >> 63;
  }
}

int distance_to_prefix(const EditColumns::Column& column, int length) {
  const EditColumns::Cells& cells = column[length / 64];
  const std::uint64_t upper = (std::uint64_t{1} << (length % 64)) - 1;
  return cells.above + std::popcount(cells.rises & upper) - std::popcount(cells.falls & upper);
}

int joined_distance(const EditColumns::Column& head, const EditColumns::Column& tail, int length, int limit) {
  int least = limit + 1;
  for (int cut = 0; cut <= length;) {
    const int sum = distance_to_prefix(head, cut) + distance_to_prefix(tail, length - cut);
    least = std::min(least, sum);
    // The sum falls by at most 2 from one cut to the next.
    cut += (sum - least) / 2 + 1;
  }
  return least;
}

}  // namespace kgtrain
