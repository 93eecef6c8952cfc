#pragma once

#include <functional>
#include <span>
#include <string>

#include "inference/search/beam.h"
#include "models/architecture.h"
#include "models/example.h"
#include "shards/memory_budget.h"

namespace kgtrain {

// The memory that searches with one model take, known before they allocate it.
class SearchMemory {
 public:
  SearchMemory(const Architecture& model, const DeviceAndPrecision& compute, const MemoryBudget& budget)
      : model_(model), compute_(compute), budget_(budget) {}

  // How many of these inputs a rank can decode together; at least 1. If not even one fits, an InputError
  // names the setting to lower, as name_of("beams") or name_of("max_tokens").
  std::int64_t most_inputs(const SearchSettings& settings, std::span<const Example> inputs,
                           const std::function<std::string(const std::string&)>& name_of) const;

 private:
  MemoryNeed for_each_input(const SearchSettings& settings, double source_tokens) const;

  const Architecture& model_;
  DeviceAndPrecision compute_;
  MemoryBudget budget_;
};

}  // namespace kgtrain
