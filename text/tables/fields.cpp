#include "text/tables/fields.h"

#include <charconv>
#include <cmath>
#include <string>

namespace kgtrain {

std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<float> parse_number(std::string_view field) {
  std::string with_point;
  if (const std::size_t comma = field.find(','); comma > 0 && comma < field.size() - 1)
    field = with_point.assign(field).replace(comma, 1, ".");
  float value = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (error != std::errc() || end != field.data() + field.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

}  // namespace kgtrain
