#pragma once

#include <vector>

namespace kgtrain {

// For each row of a square matrix its own column, so that the sum of the gains is greatest.
std::vector<int> best_assignment(const std::vector<std::vector<double>>& gains);

}  // namespace kgtrain
