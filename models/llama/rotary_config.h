#pragma once

#include <vector>

#include "hub/config_json.h"

namespace kgtrain {

// Architecture::rotary_frequencies, as Transformers 4 or 5 wrote their settings. Any scaling but Llama 3's is
// an InputError.
std::vector<float> read_rotary_frequencies(const ConfigJson& config, std::int64_t head_width);

}  // namespace kgtrain
