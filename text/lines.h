#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kgtrain {

// Every line of a file of texts, trimmed and with accents composed; empty ones too. "-" is standard input.
std::vector<std::string> read_lines(const std::filesystem::path& file);

}  // namespace kgtrain
