#pragma once

#include "text/tokenizers/tokenizer_part.h"
#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// The `precompiled_charsmap` of a tokenizer.json: SentencePiece's normalisation rules, in base64.
// `tokenizers` applies them by grapheme, with other results than SentencePiece's, so we cannot leave it to
// that library.
Normaliser read_character_map(const TokenizerPart& part);

}  // namespace kgtrain
