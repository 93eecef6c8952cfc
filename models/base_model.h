#pragma once

#include <filesystem>
#include <string>

#include "models/seq2seq.h"
#include "models/stage_manifest.h"
#include "shards/parameter_store.h"

// Finding and reading the frozen model of a stage with LoRA.
namespace kgtrain {

// Collective.
BaseModel identify_base(Group& world, const std::string& model, bool pretrained, const LowRank& lora,
                        std::uint64_t seed);
// Its folder, or an InputError if the weights there are others. Empty for a random base. It may download, so
// one rank calls it and tells the others.
std::filesystem::path find_base(const BaseModel& base);

// For ParameterStore::fill_frozen.
ParameterSource base_weights(const BaseModel& base, const std::filesystem::path& folder,
                             const Seq2Seq& model);

// Whether `model` is the published one in `folder`, with nothing left out or added.
bool is_whole_base(const BaseModel& base, const std::filesystem::path& folder, const Architecture& model);

}  // namespace kgtrain
