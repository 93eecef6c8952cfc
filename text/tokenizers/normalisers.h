#pragma once

#include "text/tokenizers/tokenizer_part.h"
#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// The `normalizer` of a tokenizer.json.
Normaliser read_normaliser(const TokenizerPart& part);

}  // namespace kgtrain
