#pragma once

#include <filesystem>

#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// T5's unigram tokenizer from spiece.model, which lacks the <extra_id_N> tokens.
TokenizerSteps read_sentence_piece(const std::filesystem::path& model);

}  // namespace kgtrain
