#pragma once

#include <filesystem>
#include <string>

namespace kgtrain {

// Where a `context` stage keeps the sentences of "train" or "dev".
inline std::filesystem::path context_file(const std::filesystem::path& stage, const std::string& split) {
  return stage / (split + ".txt");
}

}  // namespace kgtrain
