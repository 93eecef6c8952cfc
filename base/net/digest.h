#pragma once

#include <filesystem>
#include <string>

namespace kgtrain {

// The checksums that publishers give, in hexadecimal.
std::string sha256_of_file(const std::filesystem::path& path);
// The SHA-1 under which git would store the file.
std::string git_id_of_file(const std::filesystem::path& path);

}  // namespace kgtrain
