#pragma once

#include "models/family.h"
#include "models/seq2seq.h"

namespace kgtrain {

extern const ModelFamily kLlamaFamily;

// Llama, SmolLM2, Qwen2 and Qwen3: a decoder alone, with rotary positions and grouped query heads.
std::unique_ptr<Seq2Seq> make_llama(const Architecture& architecture);

}  // namespace kgtrain
