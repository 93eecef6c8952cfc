#pragma once

#include <cstdint>
#include <vector>

namespace kgtrain {

// A walk that starts and ends at a boundary, and takes one choice of each concept on its way.
struct OrderProblem {
  std::vector<int> concept_of_choice;  // Ascending from 0, with at most 64 concepts.
  // By the choice left and then the choice reached. The boundary comes after the last choice.
  std::vector<std::vector<std::int64_t>> scores;

  int boundary() const { return static_cast<int>(concept_of_choice.size()); }
};

// The choices of the walk with the highest sum of scores. Exact for up to five concepts of eight choices,
// and a beam search beyond.
std::vector<int> best_order(const OrderProblem& problem);

}  // namespace kgtrain
