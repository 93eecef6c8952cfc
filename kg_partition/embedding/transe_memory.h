#pragma once

#include "base/config/config.h"
#include "kg_partition/embedding/transe_data.h"
#include "kg_partition/embedding/transe_settings.h"
#include "shards/memory_budget.h"

namespace kgtrain {

// If the tables and a step do not fit a rank, throws an InputError for the key of `config` that is most to
// blame.
void check_transe_memory(const TranseData& data, const TranseSettings& settings, at::Device device,
                         const MemoryBudget& budget, const ConfigSection& config);

}  // namespace kgtrain
