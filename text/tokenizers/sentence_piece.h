#pragma once

#include <filesystem>
#include <memory>

#include "text/tokenizers/tokenizer.h"

namespace kgtrain {

// T5's unigram tokenizer. Its size leaves out the <extra_id_N> tokens, which are not in the model file.
std::unique_ptr<Tokenizer> load_sentence_piece(const std::filesystem::path& model);

}  // namespace kgtrain
