#include "kg_partition/terms.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "text/unicode.h"

namespace kgtrain {

std::string term_of(std::string_view text) {
  std::string term;
  // Text from a web page has no-break spaces.
  for (const std::string_view word : is_ascii(text) ? pieces_between(text, " \t\r\n") : split_words(text)) {
    if (!term.empty()) term += '_';
    term += word;
  }
  return lower_case(term);
}

std::string text_of(std::string_view term) {
  std::string text(term);
  std::ranges::replace(text, '_', ' ');
  return text;
}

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

Tensor lines_to_tensor(const std::vector<std::string>& lines) {
  std::vector<std::uint8_t> bytes;
  for (const std::string& line : lines) {
    bytes.insert(bytes.end(), line.begin(), line.end());
    bytes.push_back('\n');
  }
  return to_tensor(bytes);
}

std::vector<std::string> tensor_to_lines(const Tensor& bytes) {
  const std::vector<std::string_view> lines =
      pieces_between({static_cast<const char*>(bytes.data_ptr()), bytes.nbytes()}, "\n");
  return {lines.begin(), lines.end()};
}

}  // namespace kgtrain
