#pragma once

#include <optional>
#include <string_view>

#include "text/tables/layout.h"

namespace kgtrain {

// The layout under the file's header, if it has one with any of `separators`. `assumed` is the layout that it
// would have without one. A header that is not understood is an InputError.
std::optional<TableLayout> find_header(const SampledFile& file, const TableLayout& assumed,
                                       std::string_view separators);

}  // namespace kgtrain
