#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"
#include "models/stage_manifest.h"

// Copies of a stage that need no other stage. `alone` is a group of one.
namespace kgtrain {

// Fills `folder` with the stage's model, and copies of what it reads of other stages. The weights are copied
// too, unless the manifest has `exported_weights`.
void copy_stage_alone(Group& alone, const std::filesystem::path& stage, StageManifest manifest,
                      const std::filesystem::path& folder);

// Writes such a copy as a new folder: the export of a model that Transformers cannot run.
void export_stage(Group& alone, const std::filesystem::path& stage, const std::filesystem::path& target);

}  // namespace kgtrain
