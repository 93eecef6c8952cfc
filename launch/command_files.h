#pragma once

#include <filesystem>
#include <string>

// A command's input and its --output, which is empty for standard output.
namespace kgtrain {

// Throws before the work starts if the output cannot be written.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input);

void deliver(const std::string& lines, const std::filesystem::path& output);

// Refuses standard input in a job of several ranks.
void require_one_reader(int ranks, const std::filesystem::path& input);

}  // namespace kgtrain
