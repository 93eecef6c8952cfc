#pragma once

#include <string>
#include <string_view>

namespace kgtrain {

// What a model wrote, as it is printed and scored: each run of spaces and control characters becomes one
// space.
inline std::string as_one_line(std::string_view text) {
  std::string line;
  for (const char character : text) {
    const bool blank = static_cast<unsigned char>(character) <= ' ';
    if (!blank) {
      line += character;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

}  // namespace kgtrain
