#include "base/json_input.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text_input.h"

namespace kgtrain {
namespace {

// Copying or printing a value recurses, so its depth must be bounded.
bool is_too_deep(const nlohmann::json& value, int depth) {
  if (!value.is_structured()) return false;
  return depth > kMaxJsonDepth ||
         std::ranges::any_of(value, [&](const nlohmann::json& part) { return is_too_deep(part, depth + 1); });
}

}  // namespace

nlohmann::json parse_json_object(std::string_view text, const Location& where) {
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
  if (is_too_deep(value, 1)) {
    throw InputError(
        {where, fmt::format("the JSON is nested more than {} deep", kMaxJsonDepth), "flatten it"});
  }
  return value;
}

nlohmann::json read_json_object(const std::filesystem::path& file) {
  return parse_json_object(read_text(file), {file, 1});
}

}  // namespace kgtrain
