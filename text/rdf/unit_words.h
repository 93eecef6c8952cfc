#pragma once

#include <string>
#include <string_view>

namespace kgtrain {

// The unit that a datatype stands for, in English: "square kilometres". Empty if it is none that we know.
std::string unit_words(std::string_view datatype, bool plural);

}  // namespace kgtrain
