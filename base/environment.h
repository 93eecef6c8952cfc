#pragma once

#include <cstdlib>
#include <string>

namespace kgtrain {

// An environment variable's value, or `fallback` if it is unset or empty.
inline std::string environment_value(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace kgtrain
