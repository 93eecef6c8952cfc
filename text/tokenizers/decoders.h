#pragma once

#include "text/tokenizers/tokenizer_part.h"
#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// The `decoder` of a tokenizer.json.
Decoder read_decoder(const TokenizerPart& part);

}  // namespace kgtrain
