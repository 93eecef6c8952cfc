#pragma once

#include "hub/hub.h"
#include "pipeline/run_agenda.h"

// The published models that a run's stages start from.
namespace kgtrain {

// Throws unless each stage in scope that has work left has its model, with the weights that it will read.
void require_models(const RunConfig& config, const RunScope& scope, Downloads downloads);

// Records in `now` which commits the stage's models on the hub are at. Throws if the stage was `begun`
// with another, and takes NAME@COMMIT for the NAME that it was begun with.
void settle_commits(const ConfiguredStage& stage, const std::optional<Provenance>& begun, bool complete,
                    Provenance& now);

}  // namespace kgtrain
