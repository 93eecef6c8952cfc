#include "base/shell_word.h"

#include <algorithm>
#include <cctype>

namespace kgtrain {

bool is_plain_word(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-+=/.,:@%").find(letter) != std::string_view::npos;
  };
  return !text.empty() && std::ranges::all_of(text, plain);
}

std::string shell_word(const std::string& text) {
  if (is_plain_word(text)) return text;
  std::string word = "'";
  for (const char& letter : text) word += letter == '\'' ? R"('\'')" : std::string_view(&letter, 1);
  return word + "'";
}

}  // namespace kgtrain
