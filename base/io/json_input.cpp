#include "base/io/json_input.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/io/text_input.h"

namespace kgtrain {
namespace {

// Copying or printing a value recurses, so its depth must be bounded. Parsing first would be slow to refuse.
bool is_too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && depth <= kMaxJsonDepth; ++at) {
    if (text[at] == '"') in_string = !in_string;
    if (in_string) {
      at += text[at] == '\\' ? 1 : 0;
    } else if (text[at] == '[' || text[at] == '{') {
      ++depth;
    } else if (text[at] == ']' || text[at] == '}') {
      --depth;
    }
  }
  return depth > kMaxJsonDepth;
}

}  // namespace

nlohmann::json parse_json_object(std::string_view text, const Location& where) {
  if (is_too_deep(text))
    throw InputError(
        {where, fmt::format("the JSON is nested more than {} deep", kMaxJsonDepth), "flatten it"});
  const std::string remedy = "correct it, or copy the file again if it is cut short";
  nlohmann::json value;
  try {
    value = nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view before = text.substr(0, std::min(error.byte, text.size()) - 1);
    const std::int64_t line = where.line > 0 ? where.line + std::ranges::count(before, '\n') : 0;
    const std::size_t column = before.size() - before.rfind('\n');
    throw InputError({{where.file, line}, fmt::format("invalid JSON at column {}", column), remedy});
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError({where, "a number in the JSON is too large", remedy});
  }
  if (!value.is_object()) throw InputError({where, "expected a JSON object", "write it as {\"key\": ...}"});
  return value;
}

nlohmann::json read_json_object(const std::filesystem::path& file) {
  return parse_json_object(read_text(file), {file, 1});
}

}  // namespace kgtrain
