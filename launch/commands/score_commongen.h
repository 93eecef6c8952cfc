#pragma once

#include "inference/scoring/score_sheet.h"
#include "launch/commands/score_command.h"

namespace kgtrain {

// Fills the sheet for `--task commongen`, and writes any official files.
void score_commongen(const ScoreOptions& options, ScoreSheet& sheet);

}  // namespace kgtrain
