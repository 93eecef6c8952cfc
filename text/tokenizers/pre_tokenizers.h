#pragma once

#include "text/tokenizers/tokenizer_part.h"
#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// The `pre_tokenizer` of a tokenizer.json.
PreTokenizer read_pre_tokenizer(const TokenizerPart& part);

}  // namespace kgtrain
