#pragma once

#include <filesystem>

namespace kgtrain {

// Empty if it exists in neither form.
inline std::filesystem::path plain_or_gzipped(const std::filesystem::path& file) {
  for (const std::filesystem::path& form : {file, std::filesystem::path(file) += ".gz"}) {
    if (std::filesystem::exists(form)) return form;
  }
  return {};
}

}  // namespace kgtrain
