#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pipeline/provenance.h"
#include "pipeline/run_command.h"

namespace kgtrain {

// The part of a configuration that the command line asks for.
struct RunScope {
  std::size_t stages = 0;               // So many, from the first.
  std::optional<std::int64_t> stop_at;  // A step of the last of them.
  std::vector<bool> redo;               // For every stage: it is named by --redo, or reads one that is.
};
RunScope read_scope(const RunConfig& config, const RunOptions& options);

// The provenance of each stage in scope. Reads all their inputs.
std::vector<Provenance> read_provenances(const RunConfig& config, const RunScope& scope);

// Throws if a stage in scope has work in the run's folder that these settings and inputs cannot continue.
void check_stages(const RunConfig& config, const RunScope& scope, const std::vector<Provenance>& provenances);

// In the run's folder: what is left of a stage if the job that removed it was killed.
constexpr const char* kStageBeingRemoved = ".removing";

// Removes their folders, and what an earlier removal left. For the holder of the lock.
void remove_stages_to_redo(const RunConfig& config, const RunScope& scope);

}  // namespace kgtrain
