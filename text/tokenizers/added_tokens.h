#pragma once

#include <filesystem>

#include "text/tokenizers/tokenizer_part.h"
#include "text/tokenizers/tokenizer_steps.h"

namespace kgtrain {

// Adds the `added_tokens` of a tokenizer.json.
void read_added_tokens(const TokenizerPart& list, TokenizerSteps& steps);

// Adds those that Transformers 4 lists beside a tokenizer, in added_tokens.json or tokenizer_config.json.
void read_added_tokens_beside(const std::filesystem::path& folder, TokenizerSteps& steps);

// A file that a tokenizer may lack; an empty object if it does.
nlohmann::json read_optional_json(const std::filesystem::path& file);

}  // namespace kgtrain
