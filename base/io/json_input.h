#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string_view>

#include "base/error.h"

namespace kgtrain {

inline constexpr int kMaxJsonDepth = 64;

// Parses the JSON object that starts at `where`; anything else is an InputError with its line.
nlohmann::json parse_json_object(std::string_view text, const Location& where);

nlohmann::json read_json_object(const std::filesystem::path& file);

}  // namespace kgtrain
