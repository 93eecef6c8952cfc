#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kgtrain {

// The columns of Levenshtein's table for one target, 64 cells to a machine word (Myers 1999). A column holds
// the distance from some words to each prefix of the target. Words are small numbers.
class EditColumns {
 public:
  // 64 cells, as their differences from the cells above.
  struct Cells {
    std::uint64_t rises = 0;
    std::uint64_t falls = 0;
    int above = 0;  // The distance in the cell above the first.
  };
  using Column = std::vector<Cells>;

  // All words, in the target or not, are below `vocabulary`.
  EditColumns(std::span<const int> target, std::size_t vocabulary);

  // The column of no words.
  Column first() const;
  // Makes it the column of its words and then `word`.
  void append(Column& column, int word) const;

 private:
  std::size_t height_;                 // Of a column, in Cells.
  std::vector<std::uint64_t> places_;  // [vocabulary, height_]: where the target has each word.
};

// From the column's words to the first `length` of the target's.
int distance_to_prefix(const EditColumns::Column& column, int length);

// The distance from a text to a target of `length` words, or any greater number than `limit` if it exceeds
// that. `head` is the column of the text's start, and `tail` that of the rest, reversed, for the reversed
// target.
int joined_distance(const EditColumns::Column& head, const EditColumns::Column& tail, int length, int limit);

}  // namespace kgtrain
