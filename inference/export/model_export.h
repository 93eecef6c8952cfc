#pragma once

#include <filesystem>

namespace kgtrain {

// Writes a T5 or plain BART stage's chosen checkpoint as a folder that Transformers loads. Not collective.
void export_model(const std::filesystem::path& stage, const std::filesystem::path& target);

}  // namespace kgtrain
