#pragma once

#include "launch/score_command.h"
#include "launch/score_sheet.h"

namespace kgtrain {

// Fills the sheet for `--task commongen`, and writes any official files.
void score_commongen(const ScoreOptions& options, ScoreSheet& sheet);

}  // namespace kgtrain
