#pragma once

#include <string>

namespace kgtrain {

// The stem of a lower-case word by Porter's algorithm (1980), with his later rules for -bli and -logi.
std::string porter_stem(std::string word);

}  // namespace kgtrain
