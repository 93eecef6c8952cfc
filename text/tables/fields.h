#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace kgtrain {

// The pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separators);

// Empty unless the whole field is a finite number.
std::optional<float> parse_number(std::string_view field);

}  // namespace kgtrain
