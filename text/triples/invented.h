#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/triples/triple.h"

namespace kgtrain {

// The numbers and names of a text that its triples lack, each once, as the text writes them. A name is a run
// of capitalised words.
std::vector<std::string> invented_values(std::string_view text, const Triples& triples);

}  // namespace kgtrain
