#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kgtrain {

// Runs a program from PATH, without a shell, and says whether it exited with 0. Its standard output goes to
// `output`, if given. A program that cannot be started is an InputError with that remedy.
bool run_program(std::vector<std::string> arguments, const std::string& remedy,
                 const std::filesystem::path& output = {});

}  // namespace kgtrain
