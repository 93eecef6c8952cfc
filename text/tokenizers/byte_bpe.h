#pragma once

#include <filesystem>
#include <memory>

#include "text/tokenizers/tokenizer.h"

namespace kgtrain {

// GPT-2's byte-level BPE, which BART and RoBERTa use.
std::unique_ptr<Tokenizer> load_byte_bpe(const std::filesystem::path& vocabulary,
                                         const std::filesystem::path& merges);

}  // namespace kgtrain
