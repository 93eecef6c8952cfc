#pragma once

#include <filesystem>

#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// GPT-2's byte-level BPE from vocab.json and merges.txt, which BART and RoBERTa use.
TokenizerSteps read_byte_bpe(const std::filesystem::path& vocabulary, const std::filesystem::path& merges);

}  // namespace kgtrain
