#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kgtrain {

// Runs a program from PATH, without a shell, and says whether it exited with 0. Its standard output goes to
// `output`, if given. A program that cannot be started is an InputError with that remedy.
bool run_program(std::vector<std::string> arguments, const std::string& remedy,
                 const std::filesystem::path& output = {});

// The same, but returns its standard output if it exited with 0.
std::optional<std::string> program_output(std::vector<std::string> arguments, const std::string& remedy);

}  // namespace kgtrain
