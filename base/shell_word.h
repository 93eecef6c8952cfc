#pragma once

#include <string>

namespace kgtrain {

// Whether a shell, or sbatch, takes the text as one word without quotes.
bool is_plain_word(const std::string& text);

// The text as one word of a shell's command, quoted if need be.
std::string shell_word(const std::string& text);

}  // namespace kgtrain
