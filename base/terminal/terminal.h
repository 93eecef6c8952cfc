#pragma once

#include <optional>

namespace kgtrain {

// The width of the terminal on which our standard error appears, directly or through mpirun; none if it
// goes to a file or a pipe.
std::optional<int> terminal_columns();

}  // namespace kgtrain
