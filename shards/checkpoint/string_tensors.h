#pragma once

#include <string>
#include <vector>

#include "kernels/tensor.h"

namespace kgtrain {

// Strings are stored as a [bytes] tensor, with a line feed after each.
Tensor lines_to_tensor(const std::vector<std::string>& lines);
std::vector<std::string> tensor_to_lines(const Tensor& bytes);

}  // namespace kgtrain
