#pragma once

#include <string>

namespace kgtrain {

// What --version prints: "kgtrain VERSION", then a line for each library.
std::string version_text();

}  // namespace kgtrain
