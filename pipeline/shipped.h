#pragma once

#include <filesystem>

namespace kgtrain {

// The folder of configs/ and samples/: ../share/kgtrain from the program, installed or in its build folder.
std::filesystem::path shipped_folder();

// `name` if there is such a file, or else the shipped configuration of that name, with or without .yaml.
// Neither is an InputError.
std::filesystem::path find_config(const std::filesystem::path& name);

}  // namespace kgtrain
