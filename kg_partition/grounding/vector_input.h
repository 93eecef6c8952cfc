#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace kgtrain {

using UseVector = std::function<void(std::string_view word, std::span<const float> values)>;

// Reads GloVe's or word2vec's text format, TSV, CSV or JSON Lines. The vectors are all of one width.
void read_vector_rows(const std::filesystem::path& file, const UseVector& use);

}  // namespace kgtrain
