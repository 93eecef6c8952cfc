#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "models/stage_manifest.h"

// Whether a stage that is called complete can be used. `stage` is a stage's folder, and every error names
// what is wrong and the --redo that mends it.
namespace kgtrain {

// Adds to the result of a stage that is ending what the checks below compare: its files, and the weights of
// the `sources`, which are the stages that it read.
void record_files(nlohmann::json& result, const std::filesystem::path& stage,
                  const std::vector<std::filesystem::path>& sources);

// Throws if a file of a complete stage is missing, cut short or another than it wrote.
void require_whole(const std::filesystem::path& stage);

// The manifest of a stage that writes text, or of an export. Throws unless its files and its graph's are
// whole, and its TransE vectors are those that it was trained with.
StageManifest read_usable_manifest(const std::filesystem::path& stage);

// What later stages record of a stage that has this provenance.
std::string fingerprint_of(const nlohmann::json& provenance);

}  // namespace kgtrain
