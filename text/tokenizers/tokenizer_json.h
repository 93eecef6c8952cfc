#pragma once

#include <filesystem>

#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// The file of Hugging Face's `tokenizers`. A part that we lack is an InputError that names it. Its
// post-processor, padding and truncation are not read: a model's config.json gives the start and end tokens,
// batches are packed, and no text is cut.
TokenizerSteps read_tokenizer_json(const std::filesystem::path& file);

}  // namespace kgtrain
